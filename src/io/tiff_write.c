/* Writes TIFF in any sample type, with Deflate. */
#include "tiff_file.h"

static bool set_sample_tags(TIFF *tiff, climg_type type)
{
    const bool is_float = type == CLIMG_F16 || type == CLIMG_F32;
    const int integer_format =
        type == CLIMG_S16 || type == CLIMG_S32 ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
    return TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8 * (int)climg_type_size(type)) &&
           TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
                        is_float ? SAMPLEFORMAT_IEEEFP : integer_format) &&
           TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE) &&
           TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, 1) &&
           (is_float || TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL));
}

static bool set_layout_tags(TIFF *tiff, const io_writer *writer)
{
    enum { STRIP_BYTES = 1 << 18 };
    const uint16_t fourth = io_has_alpha(writer->picture.desc.layout) ? EXTRASAMPLE_UNASSALPHA
                                                                      : EXTRASAMPLE_UNSPECIFIED;
    const int channels = writer->channels;
    return TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, (uint32_t)writer->picture.desc.width) &&
           TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, (uint32_t)writer->picture.desc.height) &&
           TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, channels) &&
           TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                        channels == 1 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB) &&
           TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) &&
           TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP,
                        (uint32_t)(STRIP_BYTES / writer->row_bytes + 1)) &&
           (channels != 4 || TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &fourth));
}

static bool encode(TIFF *tiff, io_writer *writer)
{
    if (!set_layout_tags(tiff, writer) || !set_sample_tags(tiff, writer->picture.desc.type))
        return false;
    for (int y = 0; y < writer->picture.desc.height; y++) {
        io_gather_row(writer, y, writer->row);
        if (TIFFWriteScanline(tiff, writer->row, (uint32_t)y, 0) < 0)
            return false;
    }
    return TIFFFlush(tiff);
}

climg_status io_write_tiff(io_writer *writer)
{
    /* Fewer programs read BigTIFF, so it is only for what might not fit in 4 GiB. */
    const bool big = writer->picture.bytes > 4000000000U;
    const uint8_t *exif = writer->metadata.exif_bytes ? writer->metadata.exif : NULL;
    if (big && exif)
        return IO_FAIL(writer, CLIMG_ERROR_LIMIT, "the limit for a TIFF that keeps EXIF is 4 GB");
    const char *mode = big ? "w8" : "w";
    if (exif) /* the file takes the block's byte order */
        mode = exif[0] == 'M' ? "wb" : "wl";
    tiff_file file = { .writer = writer };
    bool written = io_tiff_open(&file, mode);
    if (written) {
        written = io_tiff_write_metadata(&file) && encode(file.tiff, writer);
        TIFFClose(file.tiff);
    }
    return written ? CLIMG_OK
                   : IO_FAIL(writer, CLIMG_ERROR_FILE, "libtiff failed: %s", file.problem);
}

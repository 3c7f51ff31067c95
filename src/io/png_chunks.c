#include "png_chunks.h"

#include <math.h>
#include <string.h>

static bool is_note(const png_byte *name)
{
    return memcmp(name, "tEXt", 4) == 0 || memcmp(name, "zTXt", 4) == 0 ||
           memcmp(name, "iTXt", 4) == 0;
}

/* Returns 1 for a chunk that is dealt with, and 0 to have libpng refuse it. */
static int on_chunk(png_structp png, png_unknown_chunkp chunk)
{
    enum { ANCILLARY = 0x20 };
    io_reader *reader = png_get_user_chunk_ptr(png);
    /* An animation has one of these for each frame, and the picture may be its first. */
    if (memcmp(chunk->name, "fcTL", 4) == 0 && reader->picture.pixels)
        reader->metadata.pages++;
    if (is_note(chunk->name) &&
        io_keep_note(reader, (io_note){ io_le32(chunk->name), chunk->data, chunk->size }))
        png_error(png, "its text does not fit in memory");
    return (chunk->name[0] & ANCILLARY) != 0;
}

void io_png_choose_chunks(io_reader *reader, png_structp png)
{
    static const png_byte parsed[] = "eXIf\0iCCP\0pHYs\0gAMA\0cHRM\0sRGB";
    /* Text stays as it is stored, so nothing is spent on inflating it. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, parsed, sizeof parsed / 5);
    png_set_read_user_chunk_fn(png, reader, on_chunk);
    png_set_option(png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
}

/* Many programs write sRGB's own values, which say nothing. */
static void read_gamma(climg_metadata *metadata, png_structp png, png_infop info)
{
    double gamma = 0, xy[8];
    if (png_get_gAMA(png, info, &gamma) && fabs(gamma * 2.2 - 1) > 0.02)
        metadata->gamma = gamma;
    if (!png_get_cHRM(png, info, xy, xy + 1, xy + 2, xy + 3, xy + 4, xy + 5, xy + 6, xy + 7))
        return;
    for (int i = 0; i < 8; i++) {
        if (fabs(xy[i] - io_srgb_chromaticities[i]) > 0.002)
            memcpy(metadata->chromaticities, xy, sizeof xy);
    }
}

climg_status io_png_read_chunks(io_reader *reader, png_structp png, png_infop info, io_space space)
{
    png_uint_32 x = 0, y = 0, bytes = 0;
    int unit = 0, compression = 0;
    png_bytep data = NULL;
    png_charp name = NULL;
    if (png_get_pHYs(png, info, &x, &y, &unit) && unit == PNG_RESOLUTION_METER)
        io_keep_resolution(reader, x, y, IO_METRES_AN_INCH);
    if (png_get_eXIf_1(png, info, &bytes, &data))
        IO_TRY(io_read_exif(reader, data, bytes));
    if (png_get_iCCP(png, info, &name, &compression, &data, &bytes))
        return io_keep_profile(reader, data, bytes, space);
    read_gamma(&reader->metadata, png, info);
    return CLIMG_OK;
}

static climg_status set_colors(io_writer *writer, png_structp png, png_infop info)
{
    const climg_metadata *metadata = &writer->metadata;
    const double *xy = metadata->chromaticities;
    if (!metadata->icc) {
        if (io_states_colors(metadata)) /* readers ignore chromaticities without a gamma */
            png_set_gAMA(png, info, metadata->gamma > 0 ? metadata->gamma : 1 / 2.2);
        if (xy[0] > 0)
            png_set_cHRM(png, info, xy[0], xy[1], xy[2], xy[3], xy[4], xy[5], xy[6], xy[7]);
        return CLIMG_OK;
    }
    /* Otherwise libpng refuses common profiles for flaws that change no colour. */
    png_set_option(png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
    png_set_benign_errors(png, 1);
    png_set_iCCP(png, info, "ICC profile", PNG_COMPRESSION_TYPE_BASE, metadata->icc,
                 io_be32(metadata->icc));
    png_set_benign_errors(png, 0);
    if (png_get_valid(png, info, PNG_INFO_iCCP))
        return CLIMG_OK;
    return IO_FAIL(writer, CLIMG_ERROR_UNSUPPORTED,
                   "libpng refuses the colour profile; convert to sRGB (--srgb), or save as .tif");
}

climg_status io_png_write_info(io_writer *writer, png_structp png, png_infop info)
{
    const climg_metadata *metadata = &writer->metadata;
    const uint32_t x = io_density(metadata->dpi_x, IO_METRES_AN_INCH, PNG_UINT_31_MAX);
    const uint32_t y = io_density(metadata->dpi_y, IO_METRES_AN_INCH, PNG_UINT_31_MAX);
    if (x && y)
        png_set_pHYs(png, info, x, y, PNG_RESOLUTION_METER);
    IO_TRY(set_colors(writer, png, info));
    png_write_info(png, info);

    if (metadata->exif)
        png_write_chunk(png, (png_const_bytep) "eXIf", metadata->exif, metadata->exif_bytes);
    for (io_note note = { 0 }; io_next_note(metadata, &note);) {
        png_byte name[4];
        io_put_le32(name, note.kind);
        if (is_note(name))
            png_write_chunk(png, name, note.data, note.bytes);
    }
    return CLIMG_OK;
}

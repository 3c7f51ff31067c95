#include "jpeg_markers.h"

#include "ifd.h"

#include <stdlib.h>
#include <string.h>

enum { EXIF_OR_XMP = JPEG_APP0 + 1, ICC_OR_INDEX = JPEG_APP0 + 2, IPTC = JPEG_APP0 + 13 };
enum { PER_INCH = 1, PER_CENTIMETRE = 2 };

static const char exif_prefix[6] = "Exif", index_prefix[4] = "MPF";

static bool is_note(uint32_t marker)
{
    return marker == EXIF_OR_XMP || marker == IPTC || marker == JPEG_COM;
}

void io_jpeg_save_markers(j_decompress_ptr jpeg)
{
    static const int markers[] = { EXIF_OR_XMP, ICC_OR_INDEX, IPTC, JPEG_COM };
    for (size_t i = 0; i < sizeof markers / sizeof *markers; i++)
        jpeg_save_markers(jpeg, markers[i], UINT16_MAX);
}

static bool starts_with(jpeg_saved_marker_ptr marker, int kind, const char *prefix, size_t bytes)
{
    return marker->marker == kind && marker->data_length > bytes &&
           memcmp(marker->data, prefix, bytes) == 0;
}

/* Stereo pairs, gain maps and depth maps follow the first picture. Mere previews do not count. */
static void count_pictures(io_reader *reader, const uint8_t *index, size_t bytes)
{
    enum { PICTURE_LIST = 0xb002, PICTURE_BYTES = 16, PREVIEW = 1 };
    io_source block = { .data = index, .size = bytes };
    ifd first;
    ifd_entry list;
    if (!io_ifd_first(&block, &first) || !io_ifd_find(&first, PICTURE_LIST, &list))
        return;
    for (size_t at = PICTURE_BYTES; at + PICTURE_BYTES <= list.bytes; at += PICTURE_BYTES) {
        const uint32_t kind = io_ifd_number(&first, list.value_offset + at, 4) >> 16 & 0xff;
        reader->metadata.pages += kind != PREVIEW;
    }
}

static climg_status read_profile(io_reader *reader, j_decompress_ptr jpeg)
{
    JOCTET *icc = NULL;
    unsigned bytes = 0;
    if (!jpeg_read_icc_profile(jpeg, &icc, &bytes))
        return CLIMG_OK;
    io_space space = jpeg->out_color_space == JCS_CMYK ? IO_CMYK : IO_RGB;
    if (jpeg->out_color_space == JCS_GRAYSCALE)
        space = IO_GRAY;
    const climg_status status = io_keep_profile(reader, icc, bytes, space);
    free(icc);
    return status;
}

climg_status io_jpeg_read_markers(io_reader *reader, j_decompress_ptr jpeg)
{
    reader->metadata.lossy = 1;
    if (jpeg->density_unit == PER_INCH || jpeg->density_unit == PER_CENTIMETRE)
        io_keep_resolution(reader, jpeg->X_density, jpeg->Y_density,
                           jpeg->density_unit == PER_INCH ? 1 : 100 * IO_METRES_AN_INCH);
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        if (starts_with(marker, EXIF_OR_XMP, exif_prefix, sizeof exif_prefix))
            IO_TRY(io_read_exif(reader, marker->data, marker->data_length));
        else if (starts_with(marker, ICC_OR_INDEX, index_prefix, sizeof index_prefix))
            count_pictures(reader, marker->data + sizeof index_prefix,
                           marker->data_length - sizeof index_prefix);
        else if (is_note(marker->marker))
            IO_TRY(io_keep_note(reader,
                                (io_note){ marker->marker, marker->data, marker->data_length }));
    }
    return read_profile(reader, jpeg);
}

/* A phone's motion photo has an MP4 file after the picture. */
void io_jpeg_read_trailer(io_reader *reader, j_decompress_ptr jpeg)
{
    for (size_t i = 0; i + 4 <= jpeg->src->bytes_in_buffer; i++) {
        if (memcmp(jpeg->src->next_input_byte + i, "ftyp", 4) == 0)
            io_leave_unread(reader, "its video");
    }
}

void io_jpeg_set_density(const climg_metadata *metadata, j_compress_ptr jpeg)
{
    const uint32_t x = io_density(metadata->dpi_x, 1, UINT16_MAX);
    const uint32_t y = io_density(metadata->dpi_y, 1, UINT16_MAX);
    if (x && y) {
        jpeg->density_unit = PER_INCH;
        jpeg->X_density = (UINT16)x;
        jpeg->Y_density = (UINT16)y;
    }
}

climg_status io_jpeg_write_markers(io_writer *writer, j_compress_ptr jpeg)
{
    enum { MAX_EXIF_BYTES = 65527, MAX_ICC_BYTES = 255 * 65519 };
    const climg_metadata *metadata = &writer->metadata;
    if ((metadata->exif && metadata->exif_bytes > MAX_EXIF_BYTES) ||
        (metadata->icc && metadata->icc_bytes > MAX_ICC_BYTES))
        return IO_FAIL(writer, CLIMG_ERROR_LIMIT,
                       "JPEG's limits are %d bytes of EXIF and %d of profile; save as .png or .tif",
                       MAX_EXIF_BYTES, MAX_ICC_BYTES);
    if (metadata->exif) {
        const size_t bytes = sizeof exif_prefix + metadata->exif_bytes;
        JOCTET *marker = jpeg->mem->alloc_large((j_common_ptr)jpeg, JPOOL_IMAGE, bytes);
        memcpy(marker, exif_prefix, sizeof exif_prefix);
        memcpy(marker + sizeof exif_prefix, metadata->exif, metadata->exif_bytes);
        jpeg_write_marker(jpeg, EXIF_OR_XMP, marker, (unsigned)bytes);
    }
    if (metadata->icc)
        jpeg_write_icc_profile(jpeg, metadata->icc, (unsigned)metadata->icc_bytes);
    for (io_note note = { 0 }; io_next_note(metadata, &note);) {
        if (is_note(note.kind))
            jpeg_write_marker(jpeg, (int)note.kind, note.data, (unsigned)note.bytes);
    }
    return CLIMG_OK;
}

/* EXIF: what it says about the pixels, and keeping that true once they change. */
#include "ifd.h"
#include "metadata.h"

#include <stdlib.h>
#include <string.h>

enum { X_RESOLUTION = 282, Y_RESOLUTION = 283, RESOLUTION_UNIT = 296 };
enum { THUMBNAIL_OFFSET = 513, THUMBNAIL_BYTES = 514, PIXEL_WIDTH = 40962, PIXEL_HEIGHT = 40963 };

static double fraction(const ifd *directory, uint32_t tag)
{
    ifd_entry entry;
    if (!io_ifd_find(directory, tag, &entry) || entry.bytes != 8)
        return 0;
    const double denominator = io_ifd_number(directory, entry.value_offset + 4, 4);
    return denominator > 0 ? io_ifd_number(directory, entry.value_offset, 4) / denominator : 0;
}

climg_status io_read_exif(io_reader *reader, const uint8_t *exif, size_t bytes)
{
    enum { USUAL_UNIT = 2 };
    static const char prefix[6] = "Exif";
    if (bytes >= sizeof prefix && memcmp(exif, prefix, sizeof prefix) == 0) {
        exif += sizeof prefix;
        bytes -= sizeof prefix;
    }
    io_source block = { .data = exif, .size = bytes };
    ifd first;
    if (reader->metadata.exif || !io_ifd_first(&block, &first))
        return CLIMG_OK;
    if (!reader->params.ignore_orientation)
        reader->orientation = (uint16_t)io_ifd_value(&first, IFD_ORIENTATION);
    const uint32_t unit = io_ifd_value(&first, RESOLUTION_UNIT);
    if (reader->metadata.dpi_x == 0)
        io_keep_resolution(reader, fraction(&first, X_RESOLUTION), fraction(&first, Y_RESOLUTION),
                           io_tiff_units_an_inch(unit ? unit : USUAL_UNIT));
    reader->metadata.exif = io_duplicate(exif, bytes);
    reader->metadata.exif_bytes = bytes;
    return reader->metadata.exif ? CLIMG_OK : IO_FAIL_NO_MEMORY(reader);
}

/* exif is the directory's own source. A tag that is absent stays so. */
static void set_value(uint8_t *exif, const ifd *directory, uint32_t tag, uint32_t value)
{
    ifd_entry entry;
    if (!io_ifd_find(directory, tag, &entry) || entry.bytes > 4)
        return;
    const bool is_short = entry.type == IFD_SHORT && value <= UINT16_MAX;
    io_ifd_put(directory, exif + entry.offset + 2, 2, is_short ? IFD_SHORT : IFD_LONG);
    io_ifd_put(directory, exif + entry.offset + 4, 4, 1);
    io_ifd_put(directory, exif + entry.value_offset, is_short ? 2 : 4, value);
}

/* XMP writes it as tiff:Orientation="6" or <tiff:Orientation>6. */
static void reset_xmp_orientation(uint8_t *text, size_t bytes)
{
    static const char name[] = "tiff:Orientation";
    for (size_t end = sizeof name - 1; end + 2 < bytes; end++) {
        uint8_t *digit = text + end + (text[end] == '=' ? 2 : 1);
        if (*digit >= '2' && *digit <= '8' &&
            memcmp(text + end - (sizeof name - 1), name, sizeof name - 1) == 0)
            *digit = '1';
    }
}

void io_reset_orientation(climg_metadata *metadata)
{
    io_source block = { .data = metadata->exif, .size = metadata->exif_bytes };
    ifd first;
    if (io_ifd_first(&block, &first))
        set_value((uint8_t *)metadata->exif, &first, IFD_ORIENTATION, 1);
    for (io_note note = { 0 }; io_next_note(metadata, &note);)
        reset_xmp_orientation((uint8_t *)note.data, note.bytes);
}

static void erase_thumbnail(uint8_t *exif, size_t bytes, const ifd *first)
{
    const size_t link = first->offset + 2 + first->count * IFD_ENTRY_BYTES;
    ifd second;
    if (!io_ifd_at(first, io_ifd_number(first, link, 4), &second))
        return;
    const size_t start = io_ifd_value(&second, THUMBNAIL_OFFSET);
    const size_t length = io_ifd_value(&second, THUMBNAIL_BYTES);
    if (start > link && start < bytes && length <= bytes - start)
        memset(exif + start, 0, length);
    memset(exif + link, 0, 4);
}

void io_update_exif(uint8_t *exif, size_t bytes, climg_desc desc)
{
    io_source block = { .data = exif, .size = bytes };
    ifd first, photo;
    if (!io_ifd_first(&block, &first))
        return;
    if (io_ifd_child(&first, IFD_EXIF, &photo)) {
        set_value(exif, &photo, PIXEL_WIDTH, (uint32_t)desc.width);
        set_value(exif, &photo, PIXEL_HEIGHT, (uint32_t)desc.height);
    }
    erase_thumbnail(exif, bytes, &first);
}

#include "metadata.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(climg_metadata) == offsetof(climg_metadata, lossy) + sizeof(int),
               "climg_metadata has tail padding");

enum { NOTE_HEADER_BYTES = 8 };

void climg_metadata_release(climg_metadata *metadata)
{
    if (!metadata)
        return;
    free((void *)metadata->icc);
    free((void *)metadata->exif);
    free((void *)metadata->notes);
    *metadata = (climg_metadata){ .struct_size = metadata->struct_size };
}

void *io_duplicate(const void *data, size_t bytes)
{
    void *copy = malloc(bytes);
    return copy ? memcpy(copy, data, bytes) : NULL;
}

io_space io_profile_space(const void *icc, size_t bytes)
{
    enum { AT_SPACE = 16, AT_SIGNATURE = 36, SMALLEST = 132 };
    static const char *const names[] = {
        [IO_GRAY] = "GRAY", [IO_RGB] = "RGB ", [IO_CMYK] = "CMYK"
    };
    const uint8_t *header = icc;
    if (!icc || bytes < SMALLEST || io_be32(header) < SMALLEST || io_be32(header) > bytes ||
        memcmp(header + AT_SIGNATURE, "acsp", 4) != 0)
        return IO_NO_SPACE;
    for (io_space space = IO_GRAY; space <= IO_CMYK; space++) {
        if (memcmp(header + AT_SPACE, names[space], 4) == 0)
            return space;
    }
    return IO_NO_SPACE;
}

climg_status io_keep_profile(io_reader *reader, const void *icc, size_t bytes, io_space space)
{
    if (io_profile_space(icc, bytes) != space)
        return CLIMG_OK;
    reader->metadata.icc_bytes = io_be32(icc); /* without the file's padding */
    reader->metadata.icc = io_duplicate(icc, reader->metadata.icc_bytes);
    return reader->metadata.icc ? CLIMG_OK : IO_FAIL_NO_MEMORY(reader);
}

void io_forget_colors(io_reader *reader)
{
    climg_metadata *metadata = &reader->metadata;
    free((void *)metadata->icc);
    metadata->icc = NULL;
    metadata->icc_bytes = 0;
    metadata->gamma = 0;
    memset(metadata->chromaticities, 0, sizeof metadata->chromaticities);
}

void io_keep_resolution(io_reader *reader, double x, double y, double units_an_inch)
{
    if (x > 0 && y > 0 && units_an_inch > 0) {
        reader->metadata.dpi_x = x * units_an_inch;
        reader->metadata.dpi_y = y * units_an_inch;
    }
}

double io_tiff_units_an_inch(unsigned unit)
{
    enum { INCH = 2, CENTIMETRE = 3 };
    if (unit == CENTIMETRE)
        return 100 * IO_METRES_AN_INCH;
    return unit == INCH;
}

uint32_t io_density(double dpi, double units_an_inch, uint32_t most)
{
    const double density = dpi / units_an_inch + 0.5;
    return density >= 1 && density < most + 1.0 ? (uint32_t)density : 0;
}

void io_leave_unread(io_reader *reader, const char *what)
{
    if (!reader->metadata.unread)
        reader->metadata.unread = what;
}

climg_status io_keep_note(io_reader *reader, io_note note)
{
    climg_metadata *metadata = &reader->metadata;
    const size_t needed = metadata->notes_bytes + NOTE_HEADER_BYTES + note.bytes;
    if (needed > reader->notes_capacity) {
        void *grown = realloc((void *)metadata->notes, 2 * needed);
        if (!grown)
            return IO_FAIL_NO_MEMORY(reader);
        metadata->notes = grown;
        reader->notes_capacity = 2 * needed;
    }
    uint8_t *end = (uint8_t *)metadata->notes + metadata->notes_bytes;
    io_put_le32(end, note.kind);
    io_put_le32(end + 4, (uint32_t)note.bytes);
    if (note.bytes)
        memcpy(end + NOTE_HEADER_BYTES, note.data, note.bytes);
    metadata->notes_bytes = needed;
    return CLIMG_OK;
}

bool io_next_note(const climg_metadata *metadata, io_note *note)
{
    const uint8_t *notes = metadata->notes;
    const size_t at = note->data ? (size_t)(note->data - notes) + note->bytes : 0;
    const size_t left = metadata->notes_bytes - at;
    if (!notes || left < NOTE_HEADER_BYTES)
        return false;
    *note =
        (io_note){ io_le32(notes + at), notes + at + NOTE_HEADER_BYTES, io_le32(notes + at + 4) };
    return note->bytes <= left - NOTE_HEADER_BYTES;
}

#include "reader.h"

#include <inttypes.h>
#include <stdlib.h>

climg_status io_cut_short(io_reader *reader)
{
    return IO_FAIL(reader, CLIMG_ERROR_FORMAT, "the %s file is cut short, after %zu bytes",
                   reader->format, reader->source.size);
}

climg_status io_damaged(io_reader *reader, const char *detail)
{
    return IO_FAIL(reader, CLIMG_ERROR_FORMAT, "the %s file is damaged: %s", reader->format,
                   detail);
}

climg_status io_unsupported(io_reader *reader, const char *kind)
{
    return IO_FAIL(reader, CLIMG_ERROR_UNSUPPORTED,
                   "%s is not supported; convert the file to PNG with another program", kind);
}

climg_status io_not_built(const io_subject *subject, const char *what, const char *library)
{
    io_record(subject, "%s needs %s, and climg was built without it; install it and rebuild", what,
              library);
    return CLIMG_ERROR_UNSUPPORTED;
}

climg_status io_accept(io_reader *reader, io_claim claim, climg_layout layout, climg_type type)
{
    if (claim.width == 0 || claim.height == 0 || claim.count == 0)
        return io_damaged(reader, "it claims to have no pixels");

    char size[96];
    (void)snprintf(size, sizeof size, "the %s header claims %" PRIu64 "x%" PRIu64 " pixels",
                   reader->format, claim.width, claim.height);
    if (claim.width > CLIMG_MAX_SIDE || claim.height > CLIMG_MAX_SIDE)
        return IO_FAIL(reader, CLIMG_ERROR_LIMIT, "%s, past the limit of %d a side", size,
                       CLIMG_MAX_SIDE);
    if (claim.count > CLIMG_MAX_COUNT)
        return IO_FAIL(reader, CLIMG_ERROR_LIMIT,
                       "%s in each of %" PRIu64 " items, past the limit of %d items", size,
                       claim.count, CLIMG_MAX_COUNT);
    const uint64_t pixels = claim.width * claim.height * claim.count;
    if (pixels > reader->params.max_pixels)
        return IO_FAIL(reader, CLIMG_ERROR_LIMIT,
                       "%s (%" PRIu64 " in all), past the limit of %zu, which max_pixels sets",
                       size, pixels, reader->params.max_pixels);

    reader->picture.desc =
        (climg_desc){ (int)claim.width, (int)claim.height, layout, type, (int)claim.count };
    reader->picture.bytes = climg_desc_bytes(reader->picture.desc);
    if (reader->picture.bytes == 0)
        return IO_FAIL(reader, CLIMG_ERROR_LIMIT, "%s, past this system's address limit", size);
    return CLIMG_OK;
}

climg_status io_allocate(io_reader *reader)
{
    reader->picture.pixels = malloc(reader->picture.bytes);
    return reader->picture.pixels ? CLIMG_OK : IO_FAIL_NO_MEMORY(reader);
}

climg_status io_allocate_stored(io_reader *reader, size_t pixel_bytes)
{
    const climg_desc desc = reader->picture.desc;
    const size_t pixels = (size_t)desc.width * (size_t)desc.height * (size_t)desc.count;
    const size_t own_bytes = reader->picture.bytes / pixels;
    reader->picture.pixels = calloc(pixels, pixel_bytes > own_bytes ? pixel_bytes : own_bytes);
    return reader->picture.pixels ? CLIMG_OK : IO_FAIL_NO_MEMORY(reader);
}

climg_status io_need(io_reader *reader, uint64_t offset, uint64_t bytes)
{
    const size_t size = reader->source.size;
    return offset <= size && bytes <= size - offset ? CLIMG_OK : io_cut_short(reader);
}

climg_status io_read_at(io_reader *reader, size_t offset, void *out, size_t bytes)
{
    const size_t got = io_source_read(&reader->source, offset, out, bytes);
    return got == bytes ? CLIMG_OK : io_cut_short(reader);
}

climg_layout io_layout_for(int channels)
{
    if (channels == 1)
        return CLIMG_GRAY;
    return channels == 3 ? CLIMG_RGB : CLIMG_RGBA;
}

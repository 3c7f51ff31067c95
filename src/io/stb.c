#include "stb.h"

#include <stb_image.h>

#include <inttypes.h>
#include <limits.h>
#include <string.h>

climg_status io_stb_accept(io_reader *reader, uint64_t width, uint64_t height)
{
    IO_TRY(io_accept(reader, (io_claim){ width, height, 1 }, CLIMG_RGBA, CLIMG_U8));
    if (width * height > IO_STB_MAX_PIXELS || reader->source.size > INT_MAX)
        return IO_FAIL(reader, CLIMG_ERROR_LIMIT,
                       "the header claims %" PRIu64 "x%" PRIu64
                       " pixels in %zu bytes, past the limit for %s of %d pixels and 2 GiB",
                       width, height, reader->source.size, reader->format, IO_STB_MAX_PIXELS);
    return CLIMG_OK;
}

climg_status io_stb_decode(io_reader *reader, const uint8_t *file, size_t bytes, int channels)
{
    climg_picture *picture = &reader->picture;
    int width = 0, height = 0, stored_channels = 0;
    picture->pixels =
        stbi_load_from_memory(file, (int)bytes, &width, &height, &stored_channels, channels);
    if (!picture->pixels) {
        const char *reason = stbi_failure_reason();
        if (reason && strcmp(reason, "outofmem") == 0)
            return IO_FAIL_NO_MEMORY(reader);
        return io_damaged(reader, reason && *reason ? reason : "stb_image cannot decode it");
    }
    if (width != picture->desc.width || height != picture->desc.height)
        return io_damaged(reader, "stb_image reads another size from its header");
    io_set_layout(picture, io_layout_for(channels));
    return CLIMG_OK;
}

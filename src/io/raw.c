/* Bare samples, whose description the caller states. */
#include "reader.h"
#include "writer.h"

climg_status io_read_raw(io_reader *reader)
{
    climg_desc desc = reader->params.raw;
    desc.type = desc.type ? desc.type : climg_layout_type(desc.layout);
    desc.type = desc.type ? desc.type : CLIMG_U8;
    desc.count = desc.count ? desc.count : 1;
    const size_t bytes = climg_desc_bytes(desc), size = reader->source.size;
    IO_REQUIRE(reader, bytes != 0,
               "raw is %s, which is not a valid image: sides run from 1 to %d, and a video or MIPI "
               "layout has its own type",
               io_describe(desc).text, CLIMG_MAX_SIDE);

    if (size != bytes) {
        char hint[64] = "";
        if (size > bytes && size % bytes == 0)
            (void)snprintf(hint, sizeof hint, ", which is %zu such frames", size / bytes);
        return IO_FAIL(reader, CLIMG_ERROR_FORMAT, "%s takes %zu bytes, but the file has %zu%s",
                       io_describe(desc).text, bytes, size, hint);
    }
    reader->format = "raw";
    reader->picture = (climg_picture){ .desc = desc, .bytes = bytes };
    IO_TRY(io_allocate(reader));
    return io_read_at(reader, 0, reader->picture.pixels, bytes);
}

climg_status io_write_raw(io_writer *writer)
{
    const bool written = io_put(writer, writer->picture.pixels, writer->picture.bytes);
    return written ? CLIMG_OK : CLIMG_ERROR_FILE;
}

#include "writer.h"

#include "replace.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

climg_status io_replace_file(io_writer *writer, io_encoder *encode)
{
    io_replacement replacement = { .subject = writer->subject };
    climg_status status = io_replacement_begin(&replacement, false);
    writer->file = replacement.file;
    if (status == CLIMG_OK)
        status = encode(writer);
    if (writer->error) {
        errno = writer->error;
        status = IO_FAIL_ERRNO(writer, "cannot write");
    }
    if (status == CLIMG_OK)
        status = io_replacement_commit(&replacement);
    io_replacement_end(&replacement);
    return status;
}

bool io_put(io_writer *writer, const void *data, size_t bytes)
{
    if (!writer->error && fwrite(data, 1, bytes, writer->file) != bytes)
        writer->error = errno ? errno : EIO;
    return !writer->error;
}

/* Which of the picture's channels fills this channel of the file. */
static size_t source_channel(climg_layout layout, size_t channel)
{
    if (layout == CLIMG_GRAY)
        return 0;
    return io_has_blue_first(layout) && channel < 3 ? 2 - channel : channel;
}

void io_gather_row(const io_writer *writer, int y, uint8_t *out)
{
    const climg_desc desc = writer->picture.desc;
    const size_t width = (size_t)desc.width, sample = climg_type_size(desc.type);
    const bool planar = io_is_planar(desc.layout);
    const size_t in_pixel = planar ? sample : sample * (size_t)climg_layout_channels(desc.layout);
    const size_t out_pixel = sample * (size_t)writer->channels;
    const uint8_t *row = (const uint8_t *)writer->picture.pixels + (size_t)y * width * in_pixel;
    if (in_pixel == out_pixel && !io_has_blue_first(desc.layout)) {
        memcpy(out, row, writer->row_bytes);
        return;
    }

    const size_t channel_step = planar ? width * (size_t)desc.height * sample : sample;
    for (size_t channel = 0; channel < (size_t)writer->channels; channel++) {
        const uint8_t *from = row + source_channel(desc.layout, channel) * channel_step;
        for (size_t byte = 0; byte < sample; byte++) {
            for (size_t x = 0; x < width; x++)
                out[x * out_pixel + channel * sample + byte] = from[x * in_pixel + byte];
        }
    }
}

uint8_t *io_gather_rows(const io_writer *writer)
{
    uint8_t *pixels = malloc(writer->row_bytes * (size_t)writer->picture.desc.height);
    for (int y = 0; pixels && y < writer->picture.desc.height; y++)
        io_gather_row(writer, y, pixels + (size_t)y * writer->row_bytes);
    return pixels;
}

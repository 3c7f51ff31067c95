/* TGA, through stb_image. */
#include "stb.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_BYTES = 18 };
enum { PALETTED = 1, GRAY = 3, RUN_LENGTH = 8 };  /* in the image type */
enum { ALPHA_BITS = 0x0f, RIGHT_TO_LEFT = 0x10 }; /* in the descriptor */

/* Walks the packets, each a count and then one pixel to repeat or that many pixels. */
static climg_status check_runs(io_reader *reader, size_t position, size_t pixels,
                               size_t pixel_bytes)
{
    while (pixels > 0) {
        IO_TRY(io_need(reader, position, 1));
        const unsigned packet = reader->source.data[position];
        const size_t count = (packet & 0x7f) + 1;
        if (count > pixels)
            return io_damaged(reader, "a run passes the last pixel");
        position += 1 + (packet & 0x80 ? 1 : count) * pixel_bytes;
        pixels -= count;
    }
    return io_need(reader, position, 0);
}

static int count_channels(unsigned kind, unsigned bits)
{
    if (bits == 8)
        return 1;
    return bits == 32 || kind == GRAY ? 4 : 3;
}

/* What TGA 2's extension area says that the fourth channel is. */
enum { UNSTATED = -1, ABSENT = 0, IGNORED = 1, RETAINED = 2, PREMULTIPLIED = 4 };

static int stated_alpha(const io_source *source)
{
    enum { FOOTER_BYTES = 26, AT_ALPHA_KIND = 494 };
    static const char signature[] = "TRUEVISION-XFILE.";
    if (source->size < HEADER_BYTES + FOOTER_BYTES ||
        memcmp(source->data + source->size - sizeof signature, signature, sizeof signature) != 0)
        return UNSTATED;
    const uint64_t area = io_le32(source->data + source->size - FOOTER_BYTES);
    return area && area + AT_ALPHA_KIND < source->size ? source->data[area + AT_ALPHA_KIND]
                                                       : UNSTATED;
}

static void settle_alpha(climg_picture *picture, int stated, unsigned descriptor)
{
    if (stated == ABSENT || stated == IGNORED)
        io_drop_alpha(picture);
    else if (stated == RETAINED)
        io_set_layout(picture, CLIMG_RGBX);
    else if (stated == PREMULTIPLIED)
        io_unpremultiply(picture, 4);
    else if (stated == UNSTATED && !(descriptor & ALPHA_BITS)) /* then all zeros are padding */
        io_drop_uniform_alpha(picture, 0);
}

/* Without its palette, the file is a gray picture of the indexes. */
static climg_status decode_indexes(io_reader *reader, size_t start)
{
    const size_t bytes = HEADER_BYTES + reader->source.size - start;
    uint8_t *gray = io_duplicate(reader->source.data + start - HEADER_BYTES, bytes);
    if (!gray)
        return IO_FAIL_NO_MEMORY(reader);
    memcpy(gray, reader->head, HEADER_BYTES);
    memset(gray, 0, 8);
    gray[2] = (uint8_t)(GRAY | (reader->head[2] & RUN_LENGTH));
    reader->holds_indexes = true;
    const climg_status status = io_stb_decode(reader, gray, bytes, 1);
    free(gray);
    return status;
}

climg_status io_read_tga(io_reader *reader)
{
    const uint8_t *head = reader->head;
    const unsigned kind = head[2] & ~(unsigned)RUN_LENGTH;
    const unsigned palette_bits = head[7], bits = head[16], descriptor = head[17];
    const size_t width = io_le16(head + 12), height = io_le16(head + 14);
    if (head[1] && (kind != PALETTED || io_le16(head + 3) != 0))
        return io_unsupported(reader, "TGA with an unused palette, or one that starts above 0");
    IO_TRY(io_stb_accept(reader, width, height));

    const size_t palette_bytes = head[1] ? io_le16(head + 5) * ((palette_bits + 7) / 8) : 0;
    const size_t start = HEADER_BYTES + head[0] + palette_bytes, pixel_bytes = (bits + 7) / 8;
    IO_TRY(io_source_load(&reader->source));
    IO_TRY(head[2] & RUN_LENGTH ? check_runs(reader, start, width * height, pixel_bytes)
                                : io_need(reader, start, width * height * pixel_bytes));
    if (kind == PALETTED && reader->params.indexed)
        IO_TRY(bits == 8 ? decode_indexes(reader, start)
                         : io_unsupported(reader, "reading a TGA's 16-bit indexes"));
    else
        IO_TRY(io_stb_decode(reader, reader->source.data, reader->source.size,
                             count_channels(kind, kind == PALETTED ? palette_bits : bits)));

    if (reader->picture.desc.layout == CLIMG_RGBA)
        settle_alpha(&reader->picture, stated_alpha(&reader->source), descriptor);
    if (descriptor & RIGHT_TO_LEFT) /* which stb ignores */
        reader->orientation = 2;
    return CLIMG_OK;
}

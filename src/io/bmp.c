/* BMP. stb_image loses the end of an OS/2 palette, misplaces some channel masks and refuses a gap
   before the pixels, so it is given every file's pixels under one regular header. */
#include "stb.h"

#include <stb_image_write.h>

#include <stdlib.h>
#include <string.h>

/* Offsets in a file with a Windows header. */
enum {
    AT_PIXEL_OFFSET = 10,
    AT_HEADER_BYTES = 14,
    AT_WIDTH = 18,
    AT_HEIGHT = 22,
    AT_PLANES = 26,
    AT_BITS = 28,
    AT_COMPRESSION = 30,
    AT_DENSITY = 38,
    AT_MASKS = 54,
    AT_COLOR_SPACE = 70,
    AT_PROFILE = 126
};
enum { OS2_HEADER = 12, WINDOWS_HEADER = 40, ALPHA_HEADER = 56, V4_HEADER = 108, V5_HEADER = 124 };
enum { PLAIN = 0, RLE8 = 1, RLE4 = 2, MASKED = 3 };
enum { PALETTE_COLORS = 256, PALETTE_BYTES = 4 * PALETTE_COLORS };

typedef struct bmp {
    uint32_t header_bytes, pixel_offset;
    int32_t width, height; /* a negative height means that the top row comes first */
    uint32_t bits, compression;
} bmp;

static bmp parse_header(const uint8_t *head)
{
    bmp file = { .header_bytes = io_le32(head + AT_HEADER_BYTES),
                 .pixel_offset = io_le32(head + AT_PIXEL_OFFSET) };
    if (file.header_bytes == OS2_HEADER) {
        file.width = (int32_t)io_le16(head + 18);
        file.height = (int32_t)io_le16(head + 20);
        file.bits = io_le16(head + 24);
    } else {
        file.width = (int32_t)io_le32(head + AT_WIDTH);
        file.height = (int32_t)io_le32(head + AT_HEIGHT);
        file.bits = io_le16(head + AT_BITS);
        file.compression = io_le32(head + AT_COMPRESSION);
    }
    return file;
}

static climg_status check_header(io_reader *reader, const bmp *file)
{
    IO_TRY(io_need(reader, AT_HEADER_BYTES, OS2_HEADER));
    if (file->header_bytes != OS2_HEADER &&
        (file->header_bytes < WINDOWS_HEADER || file->header_bytes > V5_HEADER))
        return io_damaged(reader, "its header has an unknown length");
    IO_TRY(io_need(reader, AT_HEADER_BYTES, file->header_bytes));
    if (file->compression == RLE4 || file->compression == RLE8)
        return io_unsupported(reader, "run-length encoded (RLE) BMP");
    if (file->compression > MASKED)
        return io_unsupported(reader, "BMP that holds a JPEG, a PNG or other compressed data");
    if (file->bits == 2 || file->bits == 64)
        return io_unsupported(reader, "BMP with 2 or 64 bits a pixel");
    if (file->bits != 1 && file->bits != 4 && (file->bits % 8 || !file->bits || file->bits > 32))
        return io_damaged(reader, "it has an impossible number of bits a pixel");
    if (file->width < 0)
        return io_damaged(reader, "its width is negative");
    IO_TRY(io_stb_accept(reader, (uint64_t)file->width, (uint64_t)llabs(file->height)));
    if (file->pixel_offset < AT_HEADER_BYTES + file->header_bytes)
        return io_damaged(reader, "its pixels start inside its header");
    return CLIMG_OK;
}

/* Colours that the file lacks stay black. */
static climg_status copy_palette(io_reader *reader, const bmp *file, uint8_t *palette)
{
    reader->holds_indexes = reader->params.indexed;
    if (reader->holds_indexes) {
        for (size_t i = 0; i < PALETTE_COLORS; i++)
            memset(palette + 4 * i, (int)i, 3);
        return CLIMG_OK;
    }
    const size_t start = AT_HEADER_BYTES + file->header_bytes;
    const size_t entry = file->header_bytes == OS2_HEADER ? 3 : 4;
    const size_t colors = (file->pixel_offset - start) / entry;
    if (colors == 0)
        return io_damaged(reader, "it has no palette");
    for (size_t i = 0; i < colors && i < PALETTE_COLORS; i++)
        IO_TRY(io_read_at(reader, start + i * entry, palette + 4 * i, 3));
    return CLIMG_OK;
}

static climg_status copy_masks(io_reader *reader, const bmp *file, uint8_t *masks)
{
    IO_TRY(io_read_at(reader, AT_MASKS, masks, file->header_bytes >= ALPHA_HEADER ? 16 : 12));
    for (size_t i = 0; i < 4; i++) {
        uint32_t mask = io_le32(masks + 4 * i);
        while (mask && !(mask & 1))
            mask >>= 1;
        if (mask > UINT8_MAX)
            return io_unsupported(reader, "BMP with more than 8 bits a channel");
    }
    return CLIMG_OK;
}

static bool is_gray(const uint8_t *palette)
{
    for (const uint8_t *color = palette; color < palette + PALETTE_BYTES; color += 4) {
        if (color[0] != color[1] || color[1] != color[2])
            return false;
    }
    return true;
}

/* regular is zeroed, and its pixels start at offset. */
static climg_status decode_as(io_reader *reader, const bmp *file, uint8_t *regular, size_t offset,
                              size_t pixel_bytes)
{
    regular[0] = 'B';
    regular[1] = 'M';
    io_put_le32(regular + AT_PIXEL_OFFSET, (uint32_t)offset);
    io_put_le32(regular + AT_HEADER_BYTES, V4_HEADER);
    io_put_le32(regular + AT_WIDTH, (uint32_t)file->width);
    io_put_le32(regular + AT_HEIGHT, (uint32_t)file->height);
    regular[AT_PLANES] = 1;
    regular[AT_BITS] = (uint8_t)file->bits;
    regular[AT_COMPRESSION] = (uint8_t)file->compression;

    /* The fourth byte of a plain pixel is padding to some programs and alpha to others. stb makes
       it opaque if it is zero throughout. */
    const bool may_have_alpha = file->bits == 32 && file->compression == PLAIN;
    int channels = may_have_alpha ? 4 : 3;
    if (file->bits <= 8) {
        uint8_t *palette = regular + offset - PALETTE_BYTES;
        IO_TRY(copy_palette(reader, file, palette));
        channels = is_gray(palette) ? 1 : 3;
    } else if (file->compression == MASKED) {
        IO_TRY(copy_masks(reader, file, regular + AT_MASKS));
        channels = io_le32(regular + AT_MASKS + 12) ? 4 : 3;
    }
    IO_TRY(io_read_at(reader, file->pixel_offset, regular + offset, pixel_bytes));
    IO_TRY(io_stb_decode(reader, regular, offset + pixel_bytes, channels));
    if (may_have_alpha)
        io_drop_uniform_alpha(&reader->picture, UINT8_MAX);
    return CLIMG_OK;
}

static climg_status read_metadata(io_reader *reader, const bmp *file)
{
    if (file->header_bytes != OS2_HEADER)
        io_keep_resolution(reader, (int32_t)io_le32(reader->head + AT_DENSITY),
                           (int32_t)io_le32(reader->head + AT_DENSITY + 4), IO_METRES_AN_INCH);
    if (file->header_bytes != V5_HEADER)
        return CLIMG_OK;
    uint8_t header[AT_HEADER_BYTES + V5_HEADER];
    IO_TRY(io_read_at(reader, 0, header, sizeof header));
    if (memcmp(header + AT_COLOR_SPACE, "DEBM", 4) != 0) /* "embedded" */
        return CLIMG_OK;
    const uint64_t offset = AT_HEADER_BYTES + (uint64_t)io_le32(header + AT_PROFILE);
    const size_t bytes = io_le32(header + AT_PROFILE + 4);
    IO_TRY(io_need(reader, offset, bytes));
    IO_TRY(io_source_load(&reader->source));
    return io_keep_profile(reader, reader->source.data + offset, bytes, IO_RGB);
}

climg_status io_read_bmp(io_reader *reader)
{
    const bmp file = parse_header(reader->head);
    IO_TRY(check_header(reader, &file));
    const size_t row_bytes = ((size_t)file.width * file.bits + 31) / 32 * 4;
    const size_t pixel_bytes = row_bytes * (size_t)reader->picture.desc.height;
    IO_TRY(io_need(reader, file.pixel_offset, pixel_bytes));
    IO_TRY(read_metadata(reader, &file));

    const size_t offset = AT_HEADER_BYTES + V4_HEADER + (file.bits <= 8 ? PALETTE_BYTES : 0);
    uint8_t *regular = calloc(offset + pixel_bytes, 1);
    if (!regular)
        return IO_FAIL_NO_MEMORY(reader);
    const climg_status status = decode_as(reader, &file, regular, offset, pixel_bytes);
    free(regular);
    return status;
}

typedef struct bmp_output {
    io_writer *writer;
    size_t position;
    uint8_t density[8];
} bmp_output;

/* stb leaves the resolution zero, so it is filled in as the header goes by. */
static void write_bytes(void *context, void *data, int bytes)
{
    bmp_output *out = context;
    const uint8_t *next = data, *end = next + bytes;
    for (; next < end && out->position < AT_DENSITY + sizeof out->density; next++, out->position++)
        (void)io_put(out->writer,
                     out->position < AT_DENSITY ? next : &out->density[out->position - AT_DENSITY],
                     1);
    (void)io_put(out->writer, next, (size_t)(end - next));
}

climg_status io_write_bmp(io_writer *writer)
{
    const climg_desc desc = writer->picture.desc;
    uint8_t *pixels = io_gather_rows(writer);
    if (!pixels)
        return IO_FAIL_NO_MEMORY(writer);
    bmp_output out = { .writer = writer };
    io_put_le32(out.density, io_density(writer->metadata.dpi_x, IO_METRES_AN_INCH, INT32_MAX));
    io_put_le32(out.density + 4, io_density(writer->metadata.dpi_y, IO_METRES_AN_INCH, INT32_MAX));
    const int written = stbi_write_bmp_to_func(write_bytes, &out, desc.width, desc.height,
                                               writer->channels, pixels);
    free(pixels);
    return written ? CLIMG_OK : IO_FAIL(writer, CLIMG_ERROR_FILE, "stb cannot encode it");
}

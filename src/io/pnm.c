/* PBM, PGM and PPM: a few numbers, then bare samples. stb_image ignores their maximum, mixes up
   16-bit bytes and accepts cut files, and there is nothing else for it to decode. */
#include "metadata.h"

typedef struct pnm {
    io_reader *reader;
    bool is_text;   /* P1 to P3 */
    bool is_bitmap; /* P1 and P4, where 1 is black */
    uint64_t maximum;
    size_t position;
    size_t window_start, window_bytes;
    uint8_t window[4096];
} pnm;

/* The byte at the position, or EOF. */
static int peek(pnm *file)
{
    if (file->position >= file->window_start + file->window_bytes) {
        file->window_start = file->position;
        file->window_bytes = io_source_read(&file->reader->source, file->position, file->window,
                                            sizeof file->window);
    }
    return file->window_bytes ? file->window[file->position - file->window_start] : EOF;
}

static bool is_space(int c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static bool is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static void skip_comment(pnm *file)
{
    if (peek(file) != '#')
        return;
    while (peek(file) != '\n' && peek(file) != '\r' && peek(file) != EOF)
        file->position++;
}

/* Saturates, so that an absurd size is refused as too large. */
static climg_status read_number(pnm *file, size_t max_digits, uint64_t *number)
{
    for (skip_comment(file); is_space(peek(file)); skip_comment(file))
        file->position++;
    if (peek(file) == EOF)
        return io_cut_short(file->reader);
    if (!is_digit(peek(file)))
        return io_damaged(file->reader, "something else stands where a number should");
    *number = 0;
    for (size_t i = 0; i < max_digits && is_digit(peek(file)); i++, file->position++) {
        const uint64_t digit = (uint64_t)(peek(file) - '0');
        *number = *number > (UINT64_MAX - digit) / 10 ? UINT64_MAX : *number * 10 + digit;
    }
    return CLIMG_OK;
}

static climg_status read_header(pnm *file, io_claim *claim)
{
    IO_TRY(read_number(file, SIZE_MAX, &claim->width));
    IO_TRY(read_number(file, SIZE_MAX, &claim->height));
    if (!file->is_bitmap)
        IO_TRY(read_number(file, SIZE_MAX, &file->maximum));
    if (file->maximum < 1 || file->maximum > UINT16_MAX)
        return io_damaged(file->reader, "its maximum is not from 1 to 65535");
    return CLIMG_OK;
}

/* One white space ends the header. A Windows program may have written two, as the size shows. */
static climg_status find_samples(pnm *file, size_t bytes)
{
    skip_comment(file);
    const int separator = peek(file);
    if (separator != EOF && !is_space(separator))
        return io_damaged(file->reader, "no white space ends its header");
    file->position++;
    if (separator == '\r' && peek(file) == '\n' &&
        file->reader->source.size - file->position > bytes)
        file->position++;
    return io_need(file->reader, file->position, bytes);
}

/* Scales the file's maximum to the type's white. */
static climg_status store(const pnm *file, size_t index, uint64_t value)
{
    if (value > file->maximum)
        return io_damaged(file->reader, "a sample is above its maximum");
    const uint32_t maximum = (uint32_t)file->maximum;
    const uint32_t level = file->is_bitmap ? !value : (uint32_t)value;
    void *pixels = file->reader->picture.pixels;
    if (maximum > UINT8_MAX)
        ((uint16_t *)pixels)[index] = (uint16_t)((level * UINT16_MAX + maximum / 2) / maximum);
    else
        ((uint8_t *)pixels)[index] = (uint8_t)((level * UINT8_MAX + maximum / 2) / maximum);
    return CLIMG_OK;
}

static climg_status read_text(pnm *file, size_t samples)
{
    IO_TRY(io_need(file->reader, file->position, samples));
    IO_TRY(io_allocate(file->reader));
    for (size_t i = 0; i < samples; i++) {
        uint64_t value = 0;
        IO_TRY(read_number(file, file->is_bitmap ? 1 : SIZE_MAX, &value));
        IO_TRY(store(file, i, value));
    }
    return CLIMG_OK;
}

static climg_status read_bits(pnm *file)
{
    io_reader *reader = file->reader;
    const size_t width = (size_t)reader->picture.desc.width, row_bytes = (width + 7) / 8;
    const size_t height = (size_t)reader->picture.desc.height;
    IO_TRY(find_samples(file, row_bytes * height));
    IO_TRY(io_allocate(reader));
    for (size_t y = 0; y < height; y++) {
        uint8_t *row = (uint8_t *)reader->picture.pixels + y * width;
        IO_TRY(io_read_at(reader, file->position + y * row_bytes, row, row_bytes));
        for (size_t x = width; x-- > 0;) /* backwards, since the bits spread out in place */
            row[x] = io_packed_sample(row, x, 1) ? 0 : UINT8_MAX;
    }
    file->position += row_bytes * height;
    return CLIMG_OK;
}

static climg_status read_binary(pnm *file, size_t samples)
{
    const climg_picture *picture = &file->reader->picture;
    IO_TRY(find_samples(file, picture->bytes));
    IO_TRY(io_allocate(file->reader));
    IO_TRY(io_read_at(file->reader, file->position, picture->pixels, picture->bytes));
    file->position += picture->bytes;
    const bool wide = picture->desc.type == CLIMG_U16;
    if (wide && io_host_is_little_endian())
        io_swap_samples(picture->pixels, picture->bytes, 2);
    if (file->maximum == UINT8_MAX || file->maximum == UINT16_MAX)
        return CLIMG_OK;
    for (size_t i = 0; i < samples; i++)
        IO_TRY(store(file, i,
                     wide ? ((uint16_t *)picture->pixels)[i] : ((uint8_t *)picture->pixels)[i]));
    return CLIMG_OK;
}

/* Takes the "P" and the digit that start a picture, and returns the digit, or 0. */
static int read_kind(pnm *file)
{
    while (is_space(peek(file)))
        file->position++;
    if (peek(file) != 'P')
        return 0;
    file->position++;
    const int kind = peek(file) - '0';
    file->position++;
    file->is_text = kind <= 3;
    file->is_bitmap = kind % 3 == 1;
    file->maximum = 1;
    return kind >= 1 && kind <= 6 ? kind : 0;
}

static climg_status skip_picture(pnm *file, int kind)
{
    io_claim claim = { 0 };
    IO_TRY(read_header(file, &claim));
    if (file->is_text || claim.width > CLIMG_MAX_SIDE || claim.height > CLIMG_MAX_SIDE)
        return CLIMG_ERROR_UNSUPPORTED;
    const uint64_t samples = claim.width * (kind % 3 == 0 ? 3 : 1);
    const uint64_t row_bytes =
        file->is_bitmap ? (samples + 7) / 8 : samples * (file->maximum > UINT8_MAX ? 2 : 1);
    IO_TRY(find_samples(file, (size_t)(row_bytes * claim.height)));
    file->position += (size_t)(row_bytes * claim.height);
    return CLIMG_OK;
}

/* More pictures may follow the first. One that cannot be stepped over is the last to count. */
static void count_pictures(pnm *file)
{
    for (int kind = read_kind(file); kind; kind = read_kind(file)) {
        file->reader->metadata.pages++;
        if (skip_picture(file, kind) != CLIMG_OK)
            return;
    }
}

climg_status io_read_pnm(io_reader *reader)
{
    pnm file = { .reader = reader };
    const int kind = read_kind(&file);
    io_claim claim = { .count = 1 };
    IO_TRY(read_header(&file, &claim));
    IO_TRY(io_accept(reader, claim, kind % 3 == 0 ? CLIMG_RGB : CLIMG_GRAY,
                     file.maximum > UINT8_MAX ? CLIMG_U16 : CLIMG_U8));
    const size_t samples = reader->picture.bytes / climg_type_size(reader->picture.desc.type);
    if (file.is_text)
        IO_TRY(read_text(&file, samples));
    else
        IO_TRY(file.is_bitmap ? read_bits(&file) : read_binary(&file, samples));
    count_pictures(&file);
    return CLIMG_OK;
}

climg_status io_write_pnm(io_writer *writer)
{
    const climg_desc desc = writer->picture.desc;
    const bool wide = desc.type == CLIMG_U16;
    char header[64];
    const int length =
        snprintf(header, sizeof header, "P%d\n%d %d\n%d\n", writer->channels == 1 ? 5 : 6,
                 desc.width, desc.height, wide ? UINT16_MAX : UINT8_MAX);
    bool written = io_put(writer, header, (size_t)length);
    for (int y = 0; written && y < desc.height; y++) {
        io_gather_row(writer, y, writer->row);
        if (wide && io_host_is_little_endian())
            io_swap_samples(writer->row, writer->row_bytes, 2);
        written = io_put(writer, writer->row, writer->row_bytes);
    }
    return written ? CLIMG_OK : CLIMG_ERROR_FILE;
}

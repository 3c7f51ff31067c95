/* A work-item reads each row once, and keeps the last three in registers. */
#include "ops/demosaic/pixel.cl"
#include "skeletons/gpu/source.cl"

/* A span on its way, and the nearest pixel on either side that the result depends on. */
typedef struct {
    uint words[SOURCE_REQUEST(SPAN)];
    sample_t left, right;
} mosaic_row;

/* Nothing farther than one pixel outside the source matters. */
INLINE int reflected(int i, int size)
{
    return i < 0 ? 1 : i >= size ? size - 2 : i;
}

INLINE void request_row(const frame *f, bool in_words, int x, int y, mosaic_row *row)
{
    A(at)(f, reflected(x - 1, SOURCE_WIDTH), y, &row->left);
    A(at)(f, reflected(x + SPAN, SOURCE_WIDTH), y, &row->right);
    if (in_words)
        load_whole(f, x, y, SPAN, row->words);
    else
        request_source(f, x, y, SPAN, row->words);
}

INLINE void unpack_row(const frame *f, bool in_words, int x, int y, mosaic_row *row, sample_t *out)
{
    if (!in_words)
        settle_source(f, x, y, SPAN, row->words, row->words);
    out[0] = row->left;
    UNPACK(row->words, SPAN, out + 1);
    out[SPAN + 1] = row->right;
    if (x < 0 || x + SPAN > SOURCE_WIDTH)
        UNROLLED (i, SPAN)
            out[1 + i] = x + i < 0 ? row->left : x + i >= SOURCE_WIDTH ? row->right : out[1 + i];
}

INLINE void demosaic_span(sample_t kept[3][SPAN + 2], int phase, uint *words)
{
    sample_t out[SPAN * CHANNELS];
    UNROLLED (i, SPAN)
        demosaic_pixel(kept[0] + i, kept[1] + i, kept[2] + i, (phase + i) % 2, phase / 2,
                       out + i * CHANNELS);
    PACK(out, SPAN * CHANNELS, words);
}

/* Each phase of the pattern has code of its own, in which no pixel needs to choose. */
INLINE void emit_row(const frame *f, int x, int y, sample_t kept[3][SPAN + 2])
{
    const int phase = is_green_at(f, x, y) + 2 * row_holds_first_channel(f, y);
    uint words[WORDS(SPAN * PIXEL_BYTES)];
    UNROLLED (p, 4)
        if (p == phase)
            demosaic_span(kept, p, words);
    emit_words(f, x, y, words);
}

/* Each row is asked for a turn ahead, so that it arrives while the one before is worked on. */
INLINE void walk(const frame *f, int x, int y)
{
    const bool in_words = are_whole(f, x - (int)get_local_id(0) * SPAN, SPAN, GROUP_WIDTH);
    mosaic_row next = { 0 };
    sample_t kept[3][SPAN + 2] = { 0 };
    request_row(f, in_words, x, reflected(y - 1, SOURCE_HEIGHT), &next);
    ROLLED_FOR (int row = y - 2; row < y + ROWS; row++) {
        UNROLLED_UP_TO (i, SPAN + 2, 32)
            kept[0][i] = kept[1][i], kept[1][i] = kept[2][i];
        unpack_row(f, in_words, x, reflected(row + 1, SOURCE_HEIGHT), &next, kept[2]);
        if (row + 1 < y + ROWS)
            request_row(f, in_words, x, reflected(row + 2, SOURCE_HEIGHT), &next);
        if (row >= y)
            emit_row(f, x, row, kept);
    }
}

/* A work-item reads each row once, and keeps the last three in registers. */
#include "ops/demosaic/pixel.cl"

/* A span, still packed, and the nearest pixel on either side that the result depends on. */
typedef struct {
    uint words[WORDS(SPAN * SAMPLE_BYTES)];
    sample_t left, right;
} mosaic_row;

/* Nothing farther than one pixel outside the source matters. */
INLINE int reflected(int i, int size)
{
    return i < 0 ? 1 : i >= size ? size - 2 : i;
}

INLINE void read_row(const frame *f, int x, int y, mosaic_row *row)
{
    y = reflected(y, SOURCE_HEIGHT);
    A(at)(f, reflected(x - 1, SOURCE_WIDTH), y, &row->left);
    A(at)(f, reflected(x + SPAN, SOURCE_WIDTH), y, &row->right);
    A(words)(f, x, y, SPAN, row->words);
}

INLINE void unpack_row(const frame *f, int x, const mosaic_row *row, sample_t *out)
{
    out[0] = row->left;
    UNPACK(row->words, SPAN, out + 1);
    out[SPAN + 1] = row->right;
    if (x < 0 || x + SPAN > SOURCE_WIDTH)
        UNROLLED (i, SPAN)
            out[1 + i] = x + i < 0 ? row->left : x + i >= SOURCE_WIDTH ? row->right : out[1 + i];
}

/* Each phase of the pattern has code of its own, in which no pixel needs to choose. */
INLINE void emit_row(const frame *f, int x, int y, sample_t kept[3][SPAN + 2])
{
    const int phase = is_green_at(f, x, y) + 2 * row_holds_first_channel(f, y);
    uint words[WORDS(SPAN * PIXEL_BYTES)];
    UNROLLED (p, 4) {
        if (p != phase)
            continue;
        sample_t out[SPAN * CHANNELS];
        UNROLLED (i, SPAN)
            demosaic_pixel(kept[0] + i, kept[1] + i, kept[2] + i, (p + i) % 2, p / 2,
                           out + i * CHANNELS);
        PACK(out, SPAN * CHANNELS, words);
    }
    emit_words(f, x, y, words);
}

/* Each row is asked for a turn ahead, so that it arrives while the one before is worked on. */
INLINE void walk(const frame *f, int x, int y)
{
    mosaic_row next = { { 0 } };
    sample_t kept[3][SPAN + 2] = { { 0 } };
    ROLLED_FOR (int done = -3; done < ROWS; done++) {
        UNROLLED_FOR (int i = 0; i < SPAN + 2; i++)
            kept[0][i] = kept[1][i], kept[1][i] = kept[2][i];
        unpack_row(f, x, &next, kept[2]);
        if (done < ROWS - 1)
            read_row(f, x, y + done + 2, &next);
        if (done >= 0)
            emit_row(f, x, y + done, kept);
    }
}

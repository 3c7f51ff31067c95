/* The history of a large median where registers are few: rows stay packed, and a loop that is not
   unrolled takes one channel at a time. */
#pragma once
#include "ops/filter/gpu/lanes.cl"

#define KEPT_WORDS SOURCE_WORDS(SPAN + SIZE - 1)
#define EACH_KEPT_WORD(k, body) UNROLLED_UP_TO (k, KEPT_WORDS, 32, body)

typedef struct {
    uint rows[SIZE][KEPT_WORDS];
} history;

/* Word k of a ring of `count` words that starts `bytes` further on. */
INLINE uint turned_word(const uint *ring, int count, int bytes, int k)
{
    const uint low = ring[(k + bytes / 4) % count], high = ring[(k + bytes / 4 + 1) % count];
    return bytes % 4 == 0 ? low : funnel(low, high, bytes % 4 * 8);
}

INLINE void turn_row(uint *row, int bytes)
{
    uint turned[KEPT_WORDS];
    EACH_KEPT_WORD (k)
        turned[k] = turned_word(row, KEPT_WORDS, bytes, k);
    EACH_KEPT_WORD (k)
        row[k] = turned[k];
}

INLINE void take_row(const frame *f, const uint *words, int first, history *past)
{
    UNROLLED_UP_TO (j, SIZE - 1, 4)
        EACH_KEPT_WORD (k)
            past->rows[j][k] = past->rows[j + 1][k];
    EACH_KEPT_WORD (k)
        past->rows[SIZE - 1][k] =
            turned_word(words, SOURCE_WORDS(2 * first + SPAN + SIZE - 1), first * PIXEL_BYTES, k);
}

/* Of the channel that the rows start with. */
INLINE lane_t median_at(const frame *f, const history *past, int x)
{
    lane_t taps[SIZE * SIZE];
    UNROLLED (j, SIZE)
        UNROLLED (i, SIZE)
            taps[j * SIZE + i] = source_lane(past->rows[j], (x + i) * LANES);
    return whole(f, taps);
}

INLINE void result_lanes(const frame *f, history *past, lane_t *out)
{
    EACH_SPAN_LANE (k)
        out[k] = 0;
    ROLLED_FOR (int c = 0; c < LANES; c++) {
        EACH_SPAN_LANE (k)
            out[k] = (k + 1) % LANES ? out[k + 1] : median_at(f, past, k / LANES);
        if (LANES > 1)
            UNROLLED (j, SIZE)
                turn_row(past->rows[j], SAMPLE_BYTES);
    }
    if (LANES > 1)
        UNROLLED (j, SIZE)
            turn_row(past->rows[j], 4 * KEPT_WORDS - PIXEL_BYTES);
}

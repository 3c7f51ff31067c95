/* Folds the taps of one row of a window of any size, from global memory. */
#pragma once
#include "ops/filter/gpu/lanes.cl"

#define TAPS_AT_ONCE (MAX_SPAN - SPAN)

INLINE void start_fold(lane_t *so_far)
{
    EACH_SPAN_LANE (k)
        so_far[k] = FOLD_START;
}

/* Those from tap `done` on that the words hold. `done` may be as low as -3 for floats. */
INLINE void fold_words(const frame *f, const uint *words, int done, int first_weight, lane_t *line)
{
    lane_t taps[(LANE_SPAN + TAPS_AT_ONCE - 1) * LANES];
    unpack_lanes(words, 0, -1, taps);
    UNROLLED_UP_TO (i, TAPS_AT_ONCE, 16) {
        if (i >= PARAMS->width - done)
            return;
        unpack_pixel(words, LANE_SPAN - 1 + i, taps + (LANE_SPAN - 1 + i) * LANES);
        if (SOURCE_BYTES < 4 || i >= 3 || done + i >= 0)
            EACH_SPAN_LANE (k)
                line[k] =
                    FOLD_ACROSS(line[k], WEIGHT(first_weight + done + i), taps[k + i * LANES]);
    }
}

INLINE void fold_across(const frame *f, int x, int y, int first_weight, lane_t *line)
{
    /* Floats start early, where they can be loaded four at a time. */
    const int early = SOURCE_BYTES == 4 ? -WINDOW_LEFT & 3 : 0;
    start_fold(line);
    ROLLED_FOR (int done = -early; done < PARAMS->width; done += TAPS_AT_ONCE) {
        uint words[SOURCE_WORDS(SPAN + TAPS_AT_ONCE)];
        read_words(f, x - WINDOW_LEFT + done, y, SPAN + TAPS_AT_ONCE, words);
        fold_words(f, words, done, first_weight, line);
    }
}

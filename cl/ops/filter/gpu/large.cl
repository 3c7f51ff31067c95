/* A window of any size. Each work-item folds a row's taps from global memory. */
#include "ops/filter/gpu/lanes.cl"

#define TAPS_AT_ONCE (SOURCE_PIXEL_BYTES <= 4 ? 16 : 8)

INLINE void start_fold(lane_t *so_far)
{
    EACH_SPAN_LANE (k)
        so_far[k] = FOLD_START;
}

INLINE void fold_across(const frame *f, int x, int y, int first_weight, lane_t *line)
{
    const int row = source_row(f, y);
    /* Floats start early, where they can be loaded four at a time. */
    const int early = SOURCE_BYTES == 4 ? -WINDOW_LEFT & 3 : 0;
    start_fold(line);
    ROLLED_FOR (int done = -early; done < PARAMS->width; done += TAPS_AT_ONCE) {
        uint words[SOURCE_WORDS(SPAN + TAPS_AT_ONCE)];
        lane_t taps[(LANE_SPAN + TAPS_AT_ONCE - 1) * LANES];
        read_words(f, x - WINDOW_LEFT + done, row, SPAN + TAPS_AT_ONCE, words);
        unpack_lanes(words, 0, -1, taps);
        UNROLLED_FOR (int i = 0; i < TAPS_AT_ONCE; i++) {
            if (i >= PARAMS->width - done)
                break;
            unpack_pixel(words, LANE_SPAN - 1 + i, taps + (LANE_SPAN - 1 + i) * LANES);
            if (SOURCE_BYTES < 4 || i >= 3 || done + i >= 0)
                EACH_SPAN_LANE (k)
                    line[k] =
                        FOLD_ACROSS(line[k], WEIGHT(first_weight + done + i), taps[k + i * LANES]);
        }
    }
}

#if SEPARABLE
#include "ops/filter/gpu/large_separable.cl"
#else

INLINE void walk(const frame *f, int x, int y)
{
    ROLLED_FOR (int row = y; row < y + ROWS; row++) {
        lane_t so_far[SPAN_LANES];
        start_fold(so_far);
        ROLLED_FOR (int j = 0; j < PARAMS->height; j++) {
            lane_t line[SPAN_LANES];
            fold_across(f, x, row - WINDOW_TOP + j, j * PARAMS->width, line);
            EACH_SPAN_LANE (k)
                so_far[k] += line[k];
        }
        emit_lanes(f, x, row, so_far);
    }
}

#endif

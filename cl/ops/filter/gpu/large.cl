/* A window of any size. */
#include "ops/filter/gpu/fold.cl"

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

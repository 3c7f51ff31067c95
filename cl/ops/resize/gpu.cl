/* Columns are located once, and serve all of the work-item's rows. */
#include "ops/resize/axis.cl"
#include "skeletons/gpu/linear.cl"

/* A tap of weight 0 repeats the first, which keeps it inside the source. */
INLINE void sample_at(const frame *f, tap x, tap y, sample_t *out)
{
#if SELF(LINEAR)
    sample_t taps[2][2 * CHANNELS];
    UNROLLED (k, 4)
        A(at)(f, x.index + (k % 2 && x.weight != 0), y.index + (k / 2 && y.weight != 0),
              taps[k / 2] + k % 2 * CHANNELS);
    blend_pixels(taps[0], taps[1], x.weight, y.weight, out);
#else
    A(at)(f, x.index, y.index, out);
#endif
}

INLINE void sample_span(const frame *f, const tap *columns, tap line, sample_t *out)
{
    UNROLLED (i, SPAN)
        sample_at(f, columns[i], line, out + i * CHANNELS);
}

INLINE void walk(const frame *f, int x, int y)
{
    axis across, down;
    make_axes(f, &across, &down);
    tap columns[SPAN];
    UNROLLED (i, SPAN)
        columns[i] = tap_of(&across, x + i);

#if SELF(LINEAR)
    const bool is_easy = BLENDS_INTEGERS && A(IS_PLAIN) &&pairs_are_aligned(f) &&
                         pair_is_inside(f, columns[0].index) &&
                         pair_is_inside(f, columns[SPAN - 1].index);
    ROLLED_FOR (int row = y; row < y + ROWS; row++) {
        const tap line = tap_of(&down, row);
        sample_t out[SPAN * CHANNELS];
        if (is_easy)
            UNROLLED (i, SPAN)
                linear_aligned(f, columns[i], line, line.weight != 0, out + i * CHANNELS);
        else
            sample_span(f, columns, line, out);
        emit(f, x, row, out);
    }
#else
    /* All loads come before the first store, so that they are in flight together. */
    sample_t out[ROWS][SPAN * CHANNELS];
    UNROLLED_FOR (int r = 0; r < ROWS; r++)
        sample_span(f, columns, tap_of(&down, y + r), out[r]);
    UNROLLED_FOR (int r = 0; r < ROWS; r++)
        emit(f, x, y + r, out[r]);
#endif
}

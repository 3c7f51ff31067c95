/* Columns are located once, and serve all of the work-item's rows. */
#include "ops/resize/sample.cl"
#include "skeletons/gpu/linear.cl"

#if SELF(LINEAR)

INLINE void sample_column(const frame *f, tap column, tap line, int row, sample_t *out)
{
    const tap own = { HAS_MANY_REGISTERS ? column.index : for_row(column.index, row),
                      column.weight };
    sample_at(f, own, line, out);
}

INLINE void walk_columns(const frame *f, const tap *columns, const axis *down, int x, int y)
{
    const bool is_easy = BLENDS_INTEGERS && A(IS_PLAIN) &&pair_is_inside(f, columns[0].index) &&
                         pair_is_inside(f, columns[SPAN - 1].index);
    ROLLED_FOR (int row = y; row < y + ROWS; row++) {
        const tap line = tap_of(down, row);
        sample_t out[SPAN * CHANNELS];
        if (is_easy && pairs_are_aligned(f))
            UNROLLED (i, SPAN)
                linear_aligned(f, columns[i], line, line.weight != 0, out + i * CHANNELS);
        else if (is_easy)
            UNROLLED (i, SPAN)
                linear_inside(f, columns[i], line, line.weight != 0, out + i * CHANNELS);
        else
            UNROLLED (i, SPAN)
                sample_column(f, columns[i], line, row, out + i * CHANNELS);
        emit(f, x, row, out);
    }
}

#else

/* These rows' loads all come before the first store, so that they are in flight together. */
#define ROWS_AT_ONCE (ROWS < 4 ? ROWS : 4)

INLINE void walk_columns(const frame *f, const tap *columns, const axis *down, int x, int y)
{
    ROLLED_FOR (int top = y; top < y + ROWS; top += ROWS_AT_ONCE) {
        sample_t out[ROWS_AT_ONCE][SPAN * CHANNELS];
        UNROLLED_UP_TO (r, ROWS_AT_ONCE, 4)
            UNROLLED (i, SPAN)
                sample_at(f, columns[i], tap_of(down, top + r), out[r] + i * CHANNELS);
        UNROLLED_UP_TO (r, ROWS_AT_ONCE, 4)
            emit(f, x, top + r, out[r]);
    }
}

#endif

INLINE void walk(const frame *f, int x, int y)
{
    axis across, down;
    make_axes(f, &across, &down);
    tap columns[SPAN];
    UNROLLED (i, SPAN)
        columns[i] = tap_of(&across, x + i);
    walk_columns(f, columns, &down, x, y);
}

/* The default walker, for a gather that says only what one pixel is:

       void sample(const frame *f, int x, int y, sample_t *out)     (x, y) is inside the result */

/* These rows' loads all come before the first store, so that they are in flight together. */
#define ROWS_AT_ONCE (ROWS < 4 ? ROWS : 4)

INLINE void walk(const frame *f, int x, int y)
{
    ROLLED_FOR (int top = y; top < y + ROWS; top += ROWS_AT_ONCE) {
        sample_t out[ROWS_AT_ONCE][SPAN * CHANNELS];
        UNROLLED_UP_TO (r, ROWS_AT_ONCE, 4)
            UNROLLED (i, SPAN)
                sample(f, clamp(x + i, 0, GEOMETRY.gather_width - 1),
                       clamp(top + r, 0, GEOMETRY.gather_height - 1), out[r] + i * CHANNELS);
        UNROLLED_UP_TO (r, ROWS_AT_ONCE, 4)
            emit(f, x, top + r, out[r]);
    }
}

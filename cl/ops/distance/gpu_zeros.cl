#include "ops/distance/passes.cl"

INLINE void walk(const frame *f, int x, int y)
{
    sample_t marks[SPAN] = { 0 };
    ROLLED_FOR (int r = 0; r < BAND_ROWS; r++) {
        a_t pixels[SPAN];
        A(span)(f, x, BAND_ROW(y, r), SPAN, pixels);
        UNROLLED (i, SPAN)
            marks[i] |= is_zero(pixels[i]) << r;
    }
    emit(f, x, y, marks);
}

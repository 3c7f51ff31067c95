#include "ops/distance/passes.cl"

/* A tile is one band. */
INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    sample_t marks[SPAN + SLACK] ALIGNED;
    a_t buffer[MAX_LINE] ALIGNED;
    VECTOR_FOR (long i = 0; i < width; i++)
        marks[i] = 0;
    ROLLED_FOR (int r = 0; r < BAND_ROWS; r++) {
        const A(line_t) line = A(line)(f, x, BAND_ROW(y, r), width, buffer);
        VECTOR_FOR (long i = 0; i < width; i++)
            marks[i] |= is_zero(line[i]) << r;
    }
    emit(f, x, y, width, marks);
}

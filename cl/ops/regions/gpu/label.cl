/* A span has four pixels, and so meets at most two components. */
#include "ops/regions/gpu/bits.cl"

INLINE void walk(const frame *f, int x, int y)
{
    DECLARE_FOREST(self);
    sample_t out[ROWS][SPAN];
    UNROLLED (r, ROWS) {
        const int row = clamp(y + r, 0, PARAMS->height - 1);
        const uint bits = load_bits(f, self.pixels, x, row), run = lowest_run(bits);
        const int first = bits != 0 ? label_at(&self, x + 31 - clz(run), row) : 0;
        const int second = bits != run ? label_at(&self, x + 31 - clz(bits), row) : 0;
        UNROLLED (i, SPAN)
            out[r][i] = run >> i & 1 ? first : bits >> i & 1 ? second : 0;
    }
    UNROLLED (r, ROWS)
        emit(f, x, y + r, out[r]);
}

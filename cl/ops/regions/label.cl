#include "ops/regions/forest.cl"

INLINE void sample(const frame *f, int x, int y, sample_t *out)
{
    DECLARE_FOREST(self);
    const bool is_set = bits_of_row(&self, PIXEL_PLANES, y)[x >> 5] >> (x & 31) & 1;
    out[0] = is_set ? label_at(&self, x, y) : 0;
}

#include "ops/regions/forest.cl"

INLINE void sample(const frame *f, int x, int y, sample_t *out)
{
    DECLARE_FOREST(self);
    out[0] = bits_of_row(&self, SEED_PLANES, y)[x >> 5] >> (x & 31) & 1 ? WHITE : 0;
}

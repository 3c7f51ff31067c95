#include "ops/regions/forest.cl"

INLINE void sample(const frame *f, int x, int y, sample_t *out)
{
    DECLARE_FOREST(self);
    out[0] = is_set(&self, self.pixels, x, y) ? label_at(&self, x, y) : 0;
}

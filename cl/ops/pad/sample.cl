#include "lib/bordered.cl"

INLINE void sample(const frame *f, int x, int y, sample_t *out)
{
    bordered_at(f, x - PARAMS->left, y - PARAMS->top, PARAMS->border, &PARAMS->value, out);
}

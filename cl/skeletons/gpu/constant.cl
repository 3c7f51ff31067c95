#include "skeletons/constant.cl"

INLINE void SELF(span)(const frame *f, int x, int y, int count, sample_t *out)
{
    UNROLLED_FOR (int i = 0; i < count; i++)
        SELF(at)(f, x + i % SELF(PERIOD), y, out + i * CHANNELS);
}

#include "skeletons/constant.cl"

INLINE void SELF(span)(const frame *f, int x, int y, int count, sample_t *out)
{
    EACH_BELOW (i, count, MAX_SPAN)
        SELF(at)(f, x + i % SELF(PERIOD), y, out + i * CHANNELS);
}

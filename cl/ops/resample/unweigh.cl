/* After a resize in two passes: a pixel from its plain channels, and its colours times alpha. */
#include "lib/alpha.cl"

INLINE void STAGE(const float *plain, const float *weighted, sample_t *out)
{
    UNROLLED (c, 3) {
        const float colour = OVER_ALPHA(weighted[c], reciprocal(plain[3]));
        out[c] = from_float(plain[3] >= FLT_MIN ? colour : plain[c]);
    }
    out[3] = from_float(plain[3]);
}

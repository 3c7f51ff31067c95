/* Before a resize in two passes: the colours times alpha, in f32. */
#include "lib/alpha.cl"

INLINE void STAGE(const a_t *in, float *out)
{
    out[3] = TYPE_OF(A, to_float)(in[3]);
    UNROLLED (c, 3)
        out[c] = TIMES_ALPHA(TYPE_OF(A, to_float)(in[c]), out[3]);
}

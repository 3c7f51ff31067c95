#include "lib/alpha.cl"
#include "ops/alpha/white.cl"

INLINE sample_t SELF(weighted)(sample_t colour, sample_t alpha)
{
#if TYPE_IS(u8) || TYPE_IS(u16)
    /* An exact, rounded division by 2^bits - 1. */
    const uint bits = 8 * SAMPLE_BYTES, product = (uint)colour * alpha + (1u << (bits - 1));
    return (product + (product >> bits)) >> bits;
#else
    return from_float(TIMES_ALPHA(to_float(colour), to_float(alpha) * INVERSE_OPAQUE));
#endif
}

INLINE void STAGE(const sample_t *in, sample_t *out)
{
    UNROLLED (c, 3)
        out[c] = SELF(weighted)(in[c], in[3]);
    out[3] = in[3];
}

#include "ops/alpha/white.cl"

INLINE void STAGE(const sample_t *in, sample_t *out)
{
    const float alpha = to_float(in[3]), gain = OPAQUE * reciprocal(alpha);
    UNROLLED (c, 3) {
        const float estimate = to_float(in[c]) * gain;
        /* In u8 only a true tie comes within 60 ulps of one, so rounding 4 bits away restores it.
         */
        const sample_t colour =
            from_float(TYPE_IS(u8) ? as_float((as_uint(estimate) + 8) & ~15u) : estimate);
        out[c] = fabs(alpha) < FLT_MIN ? 0 : alpha == OPAQUE ? in[c] : colour;
    }
    out[3] = in[3];
}

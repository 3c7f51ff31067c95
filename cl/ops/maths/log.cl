/* log(v) is n * ln 2 + log(1 + r), where 1 + r lies within a factor of the root of 2 from 1. */
#include "ops/maths/alpha.cl"

INLINE sample_t STAGE(a_t v, int channel)
{
    if (channel == ALPHA_CHANNEL)
        return PASSED_THROUGH(v);
    const float x = TYPE_OF(A, to_float)(v);
    const int least = as_int(0x1.6a09e6p-1f), bits = normalized_bits(x) - least;
    const float n = bits >> 23, r = as_float((bits & 0x7fffff) + least) - 1.0f, square = r * r;

    /* A minimax fit of (log(1 + r) - r + r^2 / 2) / r^3. */
    float fit = (0x1.317458p-3f - 0x1.2432b8p-3f * r) + 0x1.645eacp-4f * square;
    fit = (0x1.98d7f2p-3f - 0x1.53824ap-3f * r) + fit * square;
    fit = (0x1.5556d8p-2f - 0x1.000382p-2f * r) + fit * square;
    const float usual = (r + square * (r * fit - 0.5f)) + n * M_LN2_F;

    const float at_most_zero = x < 0.0f ? NAN : -INFINITY;
    return from_float(x <= 0.0f ? at_most_zero : x <= FLT_MAX ? usual : x);
}

/* The lesser or, with SELF(GREATER), the greater sample. Runtimes disagree on min with a NaN, so
   floats are ordered by an integer key. */
#include "ops/arithmetic/operands.cl"

INLINE int SELF(key)(sample_t v)
{
#if IS_FLOAT
    const uint sign = 1u << (8 * SAMPLE_BYTES - 1);
    const int infinity = TYPE_IS(f32) ? 0x7f800000 : 0x7c00, magnitude = to_bits(v) & (sign - 1);
    return magnitude > infinity ? INT_MAX : to_bits(v) & sign ? ~magnitude : magnitude;
#else
    return v;
#endif
}

INLINE sample_t STAGE(sample_t a, b_t b, int channel)
{
#if IS_MIXED
    /* Rounding keeps the order, except that an integer has 0 for NaN. */
    const sample_t rounded = from_float(b);
    const bool a_is_greater = (SELF(key)(a) > SELF(key)(rounded)) & (b == b);
    return a_is_greater == SELF(GREATER) ? a : rounded;
#else
    return (SELF(key)(a) > SELF(key)(b)) == SELF(GREATER) ? a : b;
#endif
}

/* The lesser or, with SELF(GREATER), the greater sample. Runtimes disagree on min with a NaN, so
   floats are ordered by an integer key. */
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

INLINE sample_t STAGE(sample_t a, sample_t b, int channel)
{
    return (SELF(key)(a) > SELF(key)(b)) == SELF(GREATER) ? a : b;
}

/* Alpha is coverage, not colour, so it passes through. */
INLINE sample_t STAGE(sample_t v, int channel)
{
    if (channel == ALPHA_CHANNEL)
        return v;
#if IS_FLOAT
    return from_float(1.0f - to_float(v));
#else
    return ~v;
#endif
}

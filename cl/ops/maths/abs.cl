INLINE sample_t STAGE(sample_t v, int channel)
{
    if (channel == ALPHA_CHANNEL)
        return v;
#if IS_FLOAT
    return from_bits(to_bits(v) & ~(1u << (8 * SAMPLE_BYTES - 1)));
#else
    return v >= 0 ? v : v < -WHITE ? WHITE : -v;
#endif
}

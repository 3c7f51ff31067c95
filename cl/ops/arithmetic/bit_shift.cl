/* OpenCL takes a count modulo 32. Here one that is too large, or negative, moves every bit out. */
INLINE sample_t STAGE(sample_t a, sample_t b, int channel)
{
    const uint count = b;
#if SELF(LEFT)
    return from_bits(count < 32 ? to_bits(a) << count : 0);
#else
    return a >> min(count, 31u);
#endif
}

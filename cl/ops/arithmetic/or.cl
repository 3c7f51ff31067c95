INLINE sample_t STAGE(sample_t a, sample_t b, int channel)
{
    return a | b;
}

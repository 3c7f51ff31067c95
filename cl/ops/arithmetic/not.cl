INLINE sample_t STAGE(sample_t v, int channel)
{
    return ~v;
}

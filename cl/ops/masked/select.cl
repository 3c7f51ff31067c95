INLINE sample_t STAGE(sample_t fresh, sample_t old, uchar mask, int channel)
{
    return mask ? fresh : old;
}

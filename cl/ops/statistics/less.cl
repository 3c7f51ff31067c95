INLINE float STAGE(a_t v, float mean, int channel)
{
    return TYPE_OF(A, to_float)(v) - mean;
}

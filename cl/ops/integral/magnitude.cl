INLINE float STAGE(a_t v, int channel)
{
    return fabs(TYPE_OF(A, to_float)(v));
}

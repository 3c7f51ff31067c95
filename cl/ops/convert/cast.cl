INLINE sample_t STAGE(a_t v, int channel)
{
    return from_float(TYPE_OF(A, to_float)(v));
}

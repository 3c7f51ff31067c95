INLINE sample_t STAGE(sample_t a, sample_t b, int channel)
{
#if IS_FLOAT
    return from_float(fabs(to_float(a) - to_float(b)));
#elif HAS_PTX
    int difference;
    __asm__("sad.s32 %0, %1, %2, 0;" : "=r"(difference) : "r"((int)a), "r"((int)b));
    return TYPE_IS(s16) ? saturated(difference) : difference;
#else
    return saturated((a > b ? a : b) - (a > b ? b : a));
#endif
}

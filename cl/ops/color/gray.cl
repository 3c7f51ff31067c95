INLINE void STAGE(const sample_t *in, sample_t *out)
{
    const sample_t red = in[SELF(RED)], green = in[1], blue = in[2 - SELF(RED)];
#if IS_FLOAT
    out[0] =
        from_float((0.299f * to_float(red) + 0.587f * to_float(green)) + 0.114f * to_float(blue));
#elif TYPE_IS(s32)
    out[0] = (9798L * red + 19235L * green + 3735L * blue + 16384) >> 15;
#else
    out[0] = (9798 * red + 19235 * green + 3735 * blue + 16384) >> 15;
#endif
}

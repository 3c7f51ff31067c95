/* The host moves each bound inwards to a number that the type holds. For f16, that is an f32. */
typedef struct {
    uint low[4], high[4];
} params_t;

INLINE bool SELF(lies_in)(a_t v, uint low, uint high)
{
#if TYPE_OF(A, IS_FLOAT)
    const float real = TYPE_OF(A, to_float)(v);
    return (real >= as_float(low)) & (real <= as_float(high));
#else
    return (v >= (a_t)low) & (v <= (a_t)high);
#endif
}

INLINE void STAGE(const params_t *params, const a_t *in, uchar *out)
{
    bool is_inside = true;
    UNROLLED (c, A(CHANNELS))
        is_inside &= SELF(lies_in)(in[c], params->low[c], params->high[c]);
    out[0] = is_inside ? 255 : 0;
}

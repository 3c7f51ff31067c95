/* The host moves each bound inwards to a number of this type. One wider than the samples would
   widen a CPU's vectors. */
#if TYPE_OF(A, IS_FLOAT)
typedef float SELF(bound);
#else
typedef a_t SELF(bound);
#endif

typedef struct {
    SELF(bound) low[4], high[4];
} params_t;

INLINE void STAGE(const params_t *params, const a_t *in, uchar *out)
{
    bool is_inside = true;
    UNROLLED (c, A(CHANNELS)) {
        const SELF(bound) v =
            TYPE_OF(A, IS_FLOAT) ? (SELF(bound))TYPE_OF(A, to_float)(in[c]) : (SELF(bound))in[c];
        is_inside &= (v >= params->low[c]) & (v <= params->high[c]);
    }
    out[0] = is_inside ? 255 : 0;
}

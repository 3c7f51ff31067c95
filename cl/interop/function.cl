/* A caller's function of one pixel. Its text opens the program, where none of climg's macros can
   reach it, and leaves behind a macro climg_user_ID that calls it. */
#if SELF(ARG_COUNT)
typedef struct {
    float args[SELF(ARG_COUNT)];
} params_t;

INLINE void STAGE(const params_t *params, const a_t *in, sample_t *out)
#else
INLINE void STAGE(const a_t *in, sample_t *out)
#endif
{
    float given[4] = { 0, 0, 0, 0 };
    UNROLLED (c, A(CHANNELS))
        given[c] = TYPE_OF(A, to_float)(in[c]);

    const float4 pixel = (float4)(given[0], given[1], given[2], given[3]);
    const float4 result = PASTE(climg_user_, SELF(ID))(pixel, params->args);
    EACH_CHANNEL (c)
        out[c] = from_float(c == 0 ? result.x : c == 1 ? result.y : c == 2 ? result.z : result.w);
}

typedef struct {
    float mean[4], inverse_std[4];
} params_t;

INLINE void STAGE(const params_t *params, const a_t *in, sample_t *out)
{
    EACH_CHANNEL (c)
        out[c] =
            from_float((TYPE_OF(A, to_float)(in[c]) - params->mean[c]) * params->inverse_std[c]);
}

typedef struct {
    float rows[3 * 4];
} params_t;

INLINE void STAGE(const params_t *params, const sample_t *in, sample_t *out)
{
    UNROLLED (c, 3) {
        const float *m = params->rows + 4 * c;
        out[c] = from_float(
            ((m[0] * to_float(in[0]) + m[1] * to_float(in[1])) + m[2] * to_float(in[2])) + m[3]);
    }
#if CHANNELS == 4
    out[3] = in[3];
#endif
}

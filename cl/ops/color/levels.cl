/* Any matrix between levels of any depth. Weights are in the channel order of each side. */
typedef struct {
    float origin[3], weights[3 * 3], base[3], highest;
    int source_highest;
} params_t;

INLINE void STAGE(const params_t *params, const a_t *in, sample_t *out)
{
    float signal[3];
    UNROLLED (k, 3) {
        const int level = in[A(CHANNELS) == 1 ? 0 : k] >> SELF(SOURCE_LOW_BITS);
        signal[k] = min(level, params->source_highest) - params->origin[k];
    }
    EACH_CHANNEL (c) {
        const float sum =
            (params->weights[c % 3 * 3] * signal[0] + params->weights[c % 3 * 3 + 1] * signal[1]) +
            (params->weights[c % 3 * 3 + 2] * signal[2] + params->base[c % 3]);
        out[c] = c == 3 ? WHITE : rounded_bits(sum, 0.0f, params->highest) << SELF(RESULT_LOW_BITS);
    }
}

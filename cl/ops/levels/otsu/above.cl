typedef struct {
    uint value;
} params_t;

INLINE sample_t STAGE(const params_t *params, sample_t v, sample_t level, int channel)
{
    const sample_t value = from_bits(params->value);
    return channel == ALPHA_CHANNEL ? v : v > level ? value : (sample_t)0;
}

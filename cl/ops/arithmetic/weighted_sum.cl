typedef struct {
    float weight_a, weight_b, offset;
} params_t;

INLINE sample_t STAGE(const params_t *params, sample_t a, sample_t b, int channel)
{
    return from_float((to_float(a) * params->weight_a + to_float(b) * params->weight_b) +
                      params->offset);
}

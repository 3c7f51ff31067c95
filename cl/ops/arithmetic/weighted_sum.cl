#include "ops/arithmetic/operands.cl"

typedef struct {
    float weight_a, weight_b, offset;
} params_t;

INLINE sample_t STAGE(const params_t *params, sample_t a, b_t b, int channel)
{
    return from_float((to_float(a) * params->weight_a + b_to_float(b) * params->weight_b) +
                      params->offset);
}

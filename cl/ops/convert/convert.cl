typedef struct {
    float scale, offset;
} params_t;

INLINE sample_t STAGE(const params_t *params, a_t v, int channel)
{
    return from_float(TYPE_OF(A, to_float)(v) * params->scale + params->offset);
}

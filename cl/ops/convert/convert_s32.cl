/* To or from s32, for which f32 has too few bits. */
#include "lib/pair.cl"

typedef struct {
    float scale, scale_rest, offset, offset_rest;
} params_t;

INLINE sample_t STAGE(const params_t *params, a_t v, int channel)
{
    pair wide;
#if TYPE_OF(A, ID) == s32_ID
    pair_of_s32(v, &wide);
#else
    wide.high = TYPE_OF(A, to_float)(v);
    wide.low = 0.0f;
#endif
    pair_multiply(&wide, params->scale, params->scale_rest);
    pair_add(&wide, params->offset, params->offset_rest);
#if IS_FLOAT
    return from_float(pair_to_float(&wide));
#else
    return saturated(pair_to_s32(&wide));
#endif
}

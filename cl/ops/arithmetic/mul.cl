#include "ops/arithmetic/shift.cl"

INLINE sample_t STAGE(const params_t *params, sample_t a, b_t b, int channel)
{
#if TYPE_IS(s32) && IS_MIXED
    return s32_scaled((long)a * significand_of(b), SELF(shift)(params) - power_of(b));
#elif TYPE_IS(s32)
    return SELF(shifted)(params, (long)a * b);
#elif IS_MIXED
    return from_float(to_float(a) * params->scale * b);
#elif TYPE_IS(f32)
    /* A shift may bring back a product that has left the range, at either end. */
    const bool scales_a = (fabs(a) < fabs(b)) == (params->left > 0);
    const float prescaled = (scales_a ? a : b) * params->scale * (scales_a ? b : a);
    return fabs(a * b) <= FLT_MIN && params->left > 0 ? prescaled
                                                      : SELF(shifted)(params, a * b, prescaled);
#elif TYPE_IS(f16)
    return from_float(to_float(a) * to_float(b) * params->scale);
#else
    return SELF(shifted)(params, (uint)a * b);
#endif
}

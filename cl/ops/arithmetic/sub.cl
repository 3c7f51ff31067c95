#include "ops/arithmetic/shift.cl"

INLINE sample_t STAGE(const params_t *params, sample_t a, sample_t b, int channel)
{
#if IS_FLOAT
    const float left = to_float(a), right = to_float(b), scale = params->scale;
    return SELF(shifted)(params, left - right, left * scale - right * scale);
#elif TYPE_IS(u16)
    /* A negative difference saturates to 0 at any shift. */
    return SELF(shifted)(params, a - min(a, b));
#else
    return SELF(shifted)(params, a - b);
#endif
}

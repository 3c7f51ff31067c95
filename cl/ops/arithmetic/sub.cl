#include "ops/arithmetic/shift.cl"

INLINE sample_t STAGE(const params_t *params, sample_t a, sample_t b, int channel)
{
#if IS_FLOAT
    return SELF(shifted_sum)(params, to_float(a), -to_float(b));
#elif TYPE_IS(u16)
    /* A negative difference saturates to 0 at any shift. */
    return SELF(shifted)(params, a - min(a, b));
#else
    return SELF(shifted)(params, a - b);
#endif
}

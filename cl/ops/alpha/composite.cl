/* Each layer's factor is base + slope * the other's alpha, so one kernel serves every operator. */
#include "lib/alpha.cl"
#include "ops/alpha/white.cl"

typedef struct {
    float top_base, top_slope, bottom_base, bottom_slope;
} params_t;

/* In the samples' units, in which an integer's is exact. An alpha that is not used may be NaN. */
INLINE float SELF(factor)(float base, float slope, sample_t alpha)
{
    return base * OPAQUE + TIMES_ALPHA(to_float(alpha), slope);
}

INLINE void STAGE(const params_t *params, const sample_t *top, const sample_t *bottom,
                  sample_t *out)
{
    const float of_top = SELF(factor)(params->top_base, params->top_slope, bottom[3]);
    const float of_bottom = SELF(factor)(params->bottom_base, params->bottom_slope, top[3]);
    EACH_CHANNEL (c) {
        const float sum =
            TIMES_ALPHA(to_float(top[c]), of_top) + TIMES_ALPHA(to_float(bottom[c]), of_bottom);
        out[c] = from_float(sum * INVERSE_OPAQUE);
    }
}

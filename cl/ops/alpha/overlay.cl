/* Straight alpha over a pixel of any format. Gray and video MIX top's channels by the matrix, which
   gives levels. Other layouts only scale them, by its first weight. */
#include "ops/alpha/white.cl"

typedef struct {
    float matrix[3 * 4];
    float inverse_top_white, highest_level;
} params_t;

INLINE float SELF(colour)(const params_t *params, const float *top, int c)
{
#if SELF(MIXES)
    return (params->matrix[4 * c] * top[0] + params->matrix[4 * c + 1] * top[1]) +
           (params->matrix[4 * c + 2] * top[2] + params->matrix[4 * c + 3]);
#else
    return params->matrix[0] * top[SELF(SWAP) ? 2 - c : c];
#endif
}

/* A layer that does not show may hold NaN. */
INLINE sample_t SELF(layered)(const params_t *params, float colour, sample_t bottom, float share)
{
    const float old =
        to_float(bottom) * (SELF(LOW_BITS) ? as_float((127 - SELF(LOW_BITS)) << 23) : 1.0f);
    const float mixed = share == 0.0f   ? old
                        : share == 1.0f ? colour
                                        : colour * share + old * (1.0f - share);
#if TYPE_IS(u8)
    return from_float(mixed);
#elif IS_FLOAT
    return share == 0.0f ? bottom : from_float(mixed);
#else
    const sample_t level =
        from_float(mixed > params->highest_level ? params->highest_level : mixed);
    return share == 0.0f ? bottom : (sample_t)(level * (1 << SELF(LOW_BITS)));
#endif
}

INLINE void STAGE(const params_t *params, const a_t *top, const sample_t *bottom, sample_t *out)
{
    float upper[4];
    UNROLLED (c, 4)
        upper[c] = TYPE_OF(A, to_float)(top[c]);
    const float cover = upper[3] * params->inverse_top_white;
#if SELF(HAS_ALPHA)
    const float through = to_float(bottom[3]) * (1.0f - cover), alpha = cover * OPAQUE + through;
    const float share = cover == 0.0f || fabs(alpha) < FLT_MIN ? 0.0f
                        : through == 0.0f                      ? 1.0f
                                                               : cover * OPAQUE * reciprocal(alpha);
    out[3] = from_float(alpha);
#else
    const float share = cover;
#if CHANNELS == 4
    out[3] = bottom[3];
#endif
#endif
    UNROLLED_UP_TO (c, CHANNELS < 3 ? 1 : 3, 3) {
        const float colour = SELF(colour)(params, upper, c);
        out[c] = SELF(layered)(params, colour, bottom[c], share);
    }
}

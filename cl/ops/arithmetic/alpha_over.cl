/* Porter and Duff's "over", for straight alpha. Where nothing is visible, bottom's colour stays. */
#include "lib/headroom.cl"

typedef struct {
    float inverse_white;
} params_t;

/* A layer that does not show may hold NaN. Integers round to the same by themselves. */
INLINE sample_t SELF(layered)(sample_t top, sample_t bottom, float share, bool top_shows,
                              bool bottom_shows)
{
    const float room = TYPE_IS(f32) ? 0.5f : 1.0f;
    const float sum = to_float(top) * (share * room) + to_float(bottom) * ((1.0f - share) * room);
    const sample_t mixed = from_float(TYPE_IS(f32) ? restored(sum, 2.0f) : sum);
    return !IS_FLOAT ? mixed : !top_shows ? bottom : !bottom_shows ? top : mixed;
}

INLINE void STAGE(const params_t *params, const sample_t *top, const sample_t *bottom,
                  sample_t *out)
{
#if CHANNELS == 4
    const float through = to_float(bottom[3]) * (1.0f - to_float(top[3]) * params->inverse_white);
    const float alpha = to_float(top[3]) + through;
    const float share = fabs(alpha) >= FLT_MIN ? to_float(top[3]) * reciprocal(alpha) : 0.0f;
    const bool bottom_shows = to_float(top[3]) != 1.0f && to_float(bottom[3]) != 0.0f;
    out[3] = from_float(alpha);
#else
    const float share = to_float(top[3]) * params->inverse_white;
    const bool bottom_shows = to_float(top[3]) != 1.0f;
#endif
    UNROLLED (c, 3)
        out[c] = SELF(layered)(top[c], bottom[c], share, to_float(top[3]) != 0.0f, bottom_shows);
}

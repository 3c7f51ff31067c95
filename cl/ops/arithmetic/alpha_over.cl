/* Porter and Duff's "over", for straight alpha. Where nothing is visible, bottom's colour stays. */
typedef struct {
    float inverse_white;
} params_t;

/* A hidden layer's colour means nothing, and may be NaN. Integers round to the same by themselves.
 */
INLINE sample_t SELF(layered)(sample_t top, sample_t bottom, float share, sample_t top_alpha)
{
    const sample_t mixed = from_float(to_float(top) * share + to_float(bottom) * (1.0f - share));
#if IS_FLOAT
    return to_float(top_alpha) == 0.0f ? bottom : to_float(top_alpha) == 1.0f ? top : mixed;
#else
    return mixed;
#endif
}

INLINE void STAGE(const params_t *params, const sample_t *top, const sample_t *bottom,
                  sample_t *out)
{
#if CHANNELS == 4
    const float through = to_float(bottom[3]) * (1.0f - to_float(top[3]) * params->inverse_white);
    const float alpha = to_float(top[3]) + through;
    const float share = fabs(alpha) >= FLT_MIN ? to_float(top[3]) * reciprocal(alpha) : 0.0f;
    out[3] = from_float(alpha);
#else
    const float share = to_float(top[3]) * params->inverse_white;
#endif
    UNROLLED (c, 3)
        out[c] = SELF(layered)(top[c], bottom[c], share, top[3]);
}

/* The host lowers the level to a number that these types hold, which changes no comparison. */
typedef struct {
    int whole_level, is_below_all; /* no int lies below the least s32 */
    float level;
    uint value;
} params_t;

INLINE sample_t STAGE(const params_t *params, sample_t v, int channel)
{
    const bool is_above = IS_FLOAT
                              ? to_float(v) > params->level
                              : (v > params->whole_level) | (TYPE_IS(s32) & params->is_below_all);
    const sample_t value = from_bits(params->value);
    return channel == ALPHA_CHANNEL ? v : is_above ? value : (sample_t)0;
}

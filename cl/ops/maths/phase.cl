/* The angle is found in the first eighth of a turn, and mirrored into its own. */
#include "ops/maths/range.cl"

#include "ops/maths/angle.cl"

typedef struct {
    float turn;
} params_t;

INLINE sample_t STAGE(const params_t *params, a_t a, b_t b, int channel)
{
    const float x = TYPE_OF(A, to_float)(a), y = TYPE_OF(B, to_float)(b);
    const bool is_steep = fabs(y) > fabs(x);
    const float longer = greater_size(x, y), shorter = is_steep ? fabs(x) : fabs(y);
    const float gain = TYPE_OF(B, ID) == f32_ID ? gain_for(longer) : 1.0f;
    const float t = shorter * gain * reciprocal(longer * gain), t2 = t * t, t4 = t2 * t2;

    /* A minimax fit of atan(t) / t, in turns. */
    float fit = 0x1.f9ec5ep-9f - 0x1.879ef8p-11f * t2;
    fit = (0x1.028648p-6f - 0x1.363b94p-7f * t2) + fit * t4;
    fit = (0x1.045d5ep-5f - 0x1.6d923cp-6f * t2) + fit * t4;
    fit = (0x1.45f304p-3f - 0x1.b294e4p-5f * t2) + fit * t4;

    /* Axes and diagonals are exact, also at infinity. */
    float turns = longer == INFINITY ? 0.0f : t * fit;
    turns = shorter == longer ? 0.125f : turns;
    turns = longer == 0.0f ? 0.0f : turns;
    turns = is_steep ? 0.25f - turns : turns;
    turns = x < 0.0f ? 0.5f - turns : turns;
    turns = y < 0.0f ? 1.0f - turns : turns;
    return SELF(from_angle)(turns * params->turn, params->turn);
}

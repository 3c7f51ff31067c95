/* Light is in units of the target display's white. */
#include "ops/tonemap/curves.cl"

INLINE void STAGE(global const tone_curves *curves, const ushort *in, uchar *out)
{
    float r = light_of(curves, in[SELF(RED)]), g = light_of(curves, in[1]),
          b = light_of(curves, in[2 - SELF(RED)]);
    const float shown =
        SELF(IS_HLG) ? gain_at(curves->scene_gain, (0.2627f * r + 0.678f * g) + 0.0593f * b) : 1.0f;
    const float redder = r > g ? r : g, brightest = redder > b ? redder : b;
    const float gain = shown * gain_at(curves->knee_gain, shown * brightest);

    /* From BT.2020's primaries to BT.709's. Each row sums to 1, so in this form gray stays gray. */
    const float red = r + (0.58764114f * (r - g) + 0.07284986f * (r - b));
    const float green = g + (0.12455047f * (g - r) + 0.00834942f * (g - b));
    const float blue = b + (0.01815076f * (b - r) + 0.10057890f * (b - g));
    out[SELF(RED)] = level_of(curves, gain * red);
    out[1] = level_of(curves, gain * green);
    out[2 - SELF(RED)] = level_of(curves, gain * blue);
#if CHANNELS == 4
    out[3] = (in[3] * 255u + 32895) >> 16;
#endif
}

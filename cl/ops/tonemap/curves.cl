/* The twin of src/ops/tonemap_curves.h, which describes the tables. */
#pragma once

#define SIGNAL_PIECES 1024
#define LOWEST_OCTAVE (-25)
#define GAIN_OCTAVES 32
#define GAIN_BITS 5
#define LEVEL_BITS 9

typedef struct {
    float4 light[SIGNAL_PIECES];
    float2 scene_gain[GAIN_OCTAVES << GAIN_BITS], knee_gain[GAIN_OCTAVES << GAIN_BITS];
    uint levels[(-LOWEST_OCTAVE << LEVEL_BITS) / 4];
} tone_curves;

/* A CPU's loop vectorises over loads of single words only. */
INLINE float light_of(global const tone_curves *curves, ushort signal)
{
    const float along = signal & 63;
#if IS_GPU_SKELETON
    const float4 piece = curves->light[signal >> 6];
    return piece.x + along * (piece.y + along * piece.z);
#else
    global const float *all = (global const float *)curves->light;
    const int at = signal >> 6 << 2;
    return all[at] + along * (all[at + 1] + along * all[at + 2]);
#endif
}

/* A float's bits count its octaves, and then its place within one. */
INLINE int bits_within(float light, int octaves)
{
    const int lowest = (127 + LOWEST_OCTAVE) << 23;
    return min(max(as_int(light), lowest) - lowest, (octaves << 23) - 1);
}

INLINE float gain_at(global const float2 *gains, float light)
{
    const int bits = bits_within(light, GAIN_OCTAVES), at = bits >> (23 - GAIN_BITS);
    const float along = bits & ((1 << (23 - GAIN_BITS)) - 1);
#if IS_GPU_SKELETON
    const float2 piece = gains[at];
    return piece.x + along * piece.y;
#else
    global const float *all = (global const float *)gains;
    return all[2 * at] + along * all[2 * at + 1];
#endif
}

INLINE uchar level_of(global const tone_curves *curves, float light)
{
    const int at = bits_within(light, -LOWEST_OCTAVE) >> (23 - LEVEL_BITS);
    return curves->levels[at >> 2] >> 8 * (at & 3);
}

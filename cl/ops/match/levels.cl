/* What every kernel of matching shares. Its images are stored and interleaved, and hold integers of
   at most 22 bits, which floats hold exactly. */
#pragma once

#define SOURCE_CHANNELS A(CHANNELS)
#define EACH_SOURCE_CHANNEL(c, body) UNROLLED (c, SOURCE_CHANNELS, body)

/* The twin is in src/ops/match_spectra.c. A mean has two parts, so that taking it from a bright
   sample loses nothing. */
typedef struct {
    float inverse_norm;
    float whole[4], fraction[4];
} template_moments;

/* 1 / sqrt(energy), where that is the sum of squared deviations. Integers that are not all equal
   have at least a half, and any others give 0. */
INLINE float inverse_norm(float energy)
{
    float r = as_float(0x5f375a86 - (as_uint(energy) >> 1));
    UNROLLED (step, 3)
        r += r * (0.5f - 0.5f * energy * r * r);
    return energy > 0.25f ? r : 0.0f;
}

/* Rounding may carry a perfect match past 1. Adding 0 leaves a zero no sign. */
INLINE float score(float product, float energy, float template_scale)
{
    const float r = product * template_scale * inverse_norm(energy) + 0.0f;
    return r > 1.0f ? 1.0f : r < -1.0f ? -1.0f : r;
}

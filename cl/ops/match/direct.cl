/* Matching by direct sums, for a small template, which is the second input. A window's samples
   count from its first, so brightness costs no accuracy and a flat one has no energy at all.
   Walkers define lanes_t, and take the taps of each channel in row order. */
#pragma once
#include "ops/match/levels.cl"

typedef struct {
    lanes_t sum, squares, product;
} running_sums;

INLINE float template_at(const frame *f, int x, int y, int c)
{
    return B(row)(f, y)[x * SOURCE_CHANNELS + c] - B(row)(f, 0)[c];
}

INLINE float template_mean(const frame *f, int c)
{
    float sum = 0.0f;
    ROLLED_FOR (int y = 0; y < PARAMS->height; y++)
        ROLLED_FOR (int x = 0; x < PARAMS->width; x++)
            sum += template_at(f, x, y, c);
    return sum * PARAMS->inverse_area;
}

INLINE void take_tap(running_sums *sums, lanes_t deviation, float weight)
{
    sums->sum += deviation;
    sums->squares += deviation * deviation;
    sums->product += deviation * weight;
}

INLINE lanes_t channel_energy(const frame *f, const running_sums *sums)
{
    return sums->squares - sums->sum * (sums->sum * PARAMS->inverse_area);
}

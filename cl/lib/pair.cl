/* A number as the sum of two floats. That has some 46 bits, and so holds any s32. */
#pragma once
#include "lib/base.cl"

typedef struct {
    float high, low;
} pair;

/* These two are exact: the rounded result, and its error. */
INLINE void pair_of_sum(float a, float b, pair *out)
{
    const float sum = a + b, share = sum - a;
    out->high = sum;
    out->low = (a - (sum - share)) + (b - share);
}

INLINE void pair_of_product(float a, float b, pair *out)
{
    /* Halves of 12 bits have exact products. */
    const float a1 = as_float(as_uint(a) & ~0xfffu), a0 = a - a1;
    const float b1 = as_float(as_uint(b) & ~0xfffu), b0 = b - b1;
    out->high = a * b;
    out->low = (((a1 * b1 - a * b) + a1 * b0) + a0 * b1) + a0 * b0;
}

INLINE void pair_of_s32(int v, pair *out)
{
    const float upper = v & ~255, lower = v & 255;
    out->high = upper + lower;
    out->low = lower - (out->high - upper);
}

INLINE void pair_add(pair *v, float high, float low)
{
    const float rest = v->low + low;
    pair_of_sum(v->high, high, v);
    v->low += rest;
}

INLINE void pair_multiply(pair *v, float high, float low)
{
    const float rest = v->high * low + v->low * high;
    pair_of_product(v->high, high, v);
    v->low += rest;
}

/* Beside an infinity, the error is NaN. */
INLINE float pair_rest(const pair *v)
{
    return fabs(v->low) <= FLT_MAX ? v->low : 0.0f;
}

INLINE float pair_to_float(const pair *v)
{
    return v->high + pair_rest(v);
}

INLINE int pair_to_s32(const pair *v)
{
    pair whole;
    pair_of_sum(v->high, pair_rest(v), &whole);
    /* The part that is split off is even, so that ties in the rest still go to even. */
    const int halved = (int)(fabs(whole.high) <= 0x1p31f ? whole.high * 0.5f : 0.0f);
    const float rest = (whole.high - 2.0f * halved) + pair_rest(&whole);
    return s32_saturated(2L * halved + s32_from_float(rest));
}

/* Keeps squares and reciprocals inside f32's range. */
#pragma once
#include "lib/base.cl"

/* The greater of |a| and |b|, or a NaN if there is one. */
INLINE float greater_size(float a, float b)
{
    return as_float(max(as_int(a) & 0x7fffffff, as_int(b) & 0x7fffffff));
}

/* A power of two that brings a size to between 2^-49 and 2^60. */
INLINE float gain_for(float size)
{
    return size > 0x1p40f ? 0x1p-80f : size < 0x1p-40f ? 0x1p100f : 1.0f;
}

/* The exact reciprocal of such a gain. */
INLINE float undoing(float gain)
{
    return as_float(0x7f000000 - as_int(gain));
}

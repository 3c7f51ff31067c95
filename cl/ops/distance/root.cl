/* A cost's square root, correctly rounded. */
#pragma once
#include "ops/distance/passes.cl"

#if IS_NATIVE_CPU && defined(cl_khr_fp64)

/* No root of 31 bits lies so near the middle of two floats that rounding twice could matter. */
INLINE float root_of(uint n)
{
    return (float)__builtin_sqrt((double)(int)n);
}

#else

/* The root is m * 2^-shift, where m has 24 bits. Devices differ on rsqrt, but it only gives a
   guess. What the guess's square misses is exact, although both terms overflow. */
INLINE float root_of(uint n)
{
    const int shift = 23 - (31 - (int)clz(n | 1)) / 2;
    const float inverse = rsqrt((float)max(n, 1u)), unit = as_float((127 - shift) << 23);
    const uint square = n << shift << shift;
    uint m = (uint)((float)n * inverse * as_float((127 + shift) << 23));
    m += (int)floor((float)(int)(square - m * m) * (0.5f * inverse * unit));
    m += (int)(square - m * m) > (int)m;
    return (float)m * unit;
}

#endif

INLINE float distance_of(uint cost)
{
    const float root = root_of(cost);
    return cost < (uint)NO_GAP * NO_GAP ? root : INFINITY;
}

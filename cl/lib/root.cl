/* The correctly rounded square root, which OpenCL's own need not be. */
#pragma once
#include "lib/base.cl"

INLINE float square_root(float v)
{
#if IS_NATIVE_CPU
    return __builtin_sqrtf(v);
#elif HAS_PTX
    float root;
    __asm__("sqrt.rn.f32 %0, %1;" : "=f"(root) : "f"(v));
    return root;
#else
    /* v is m * 4^power, with m from 1 up to 4. */
    const int bits = normalized_bits(v) - as_int(1.0f), power = bits >> 24;
    const float m = as_float((bits & 0xffffff) + as_int(1.0f));
    float inverse = as_float(0x5f375a86 - (as_int(m) >> 1));
    UNROLLED (step, 3)
        inverse *= 1.5f - 0.5f * m * inverse * inverse;

    /* The root's 24 bits. The remainders are small, so they are exact although the squares wrap. */
    const uint square = (uint)(int)(m * 0x1p23f) << 23;
    uint root = (int)(m * inverse * 0x1p23f);
    root +=
        as_int(as_int(square - root * root) * inverse * 0x1p-24f + 0x1.8p23f) - as_int(0x1.8p23f);
    const int remainder = as_int(square - root * root);
    root += (remainder > (int)root) - (remainder <= -(int)root);
    const float usual = as_float(((uint)(power + 126) << 23) + root);
    return v < 0.0f ? NAN : v > 0.0f && v <= FLT_MAX ? usual : v;
#endif
}

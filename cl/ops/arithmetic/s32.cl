/* Exact products and quotients for s32, by way of 64-bit integers. */
#pragma once
#include "lib/base.cl"

/* v * 2^-right, rounded to even and saturated. */
INLINE int s32_scaled(long v, int right)
{
    const int out = min(max(right, 0), 63), in = min(max(-right, 0), 31);
    const long floor = v >> out;
    const ulong remainder = (ulong)v - ((ulong)floor << out);
    const ulong halfway = out > 0 ? 1UL << (out - 1) : 1;
    const long rounded = floor + (remainder + (floor & 1) > halfway);
    return s32_saturated(s32_saturated(rounded) * (1L << in));
}

/* The same for n / d. Over 0, n saturates. */
INLINE int s32_quotient(int n, int d, int right)
{
    const uint top = n < 0 ? -(uint)n : n, bottom = d < 0 ? -(uint)d : d;
    const int top_zeros = clz(top | 1), bottom_zeros = clz(bottom | 1);
    const ulong dividend = (ulong)top << (32 + top_zeros);
    const ulong divisor = max(bottom, 1u) << bottom_zeros, q = dividend / divisor;
    /* An inexact quotient is made odd, below the bits that count, which keeps it off every tie. */
    const long odd = 2 * q + (q * divisor != dividend);
    return s32_scaled((n ^ d) < 0 ? -odd : odd, d == 0 ? 0 : right + 33 + top_zeros - bottom_zeros);
}

/* v is significand_of(v) * 2^power_of(v). Infinity counts as huge, and NaN as 0. */
INLINE int significand_of(float v)
{
    const int bits = as_int(v) & 0x7fffffff;
    const int size = bits > 0x7f800000 ? 0 : (bits & 0x7fffff) | (bits < 0x800000 ? 0 : 0x800000);
    return as_int(v) < 0 ? -size : size;
}

INLINE int power_of(float v)
{
    return max(as_int(v) >> 23 & 0xff, 1) - 150;
}

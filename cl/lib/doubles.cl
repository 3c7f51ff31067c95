/* IEEE 754's binary64 in integers, for the few steps that must round as a host's doubles do. Many
   devices have no doubles of their own. Every operand and result is zero or a normal number. */
#pragma once
#include "lib/base.cl"

typedef ulong double_bits;

#define DOUBLE_SIGN (1UL << 63)
#define DOUBLE_ONE (1023UL << 52)

/* The double nearest to digits * 2^exponent. Digits that were cut short end in a 1, and have at
   least three more than a double keeps. */
INLINE double_bits double_nearest(ulong sign, ulong digits, int exponent)
{
    const int up = clz(digits | 1);
    const ulong kept = digits << up >> 11, rest = digits << up & 0x7ff;
    const ulong magnitude = ((ulong)(exponent - up + 1085) << 52) + kept;
    return digits == 0 ? 0 : sign | (magnitude + (rest + (kept & 1) > 0x400));
}

/* A double's magnitude is its digits times 2 to its exponent. */
INLINE ulong double_digits(double_bits v)
{
    return v << 1 == 0 ? 0 : (v << 12 >> 12) | 1UL << 52;
}

INLINE int double_exponent(double_bits v)
{
    return (int)(v << 1 >> 53) - 1075;
}

INLINE ulong shifted_keeping_trace(ulong digits, int down)
{
    const int by = min(down, 63);
    return digits >> by | (digits >> by << by != digits);
}

/* v * 2^exponent. */
INLINE double_bits double_of(long v, int exponent)
{
    return double_nearest(v & DOUBLE_SIGN, v < 0 ? -(ulong)v : (ulong)v, exponent);
}

/* high * 2^64 + low, where high is below 2^63. */
INLINE double_bits double_of_words(ulong high, ulong low)
{
    const int down = high == 0 ? 0 : 64 - (int)clz(high);
    return double_nearest(0, high << 1 << (63 - down) | shifted_keeping_trace(low, down), down);
}

INLINE double_bits double_add(double_bits a, double_bits b)
{
    const double_bits large = a << 1 < b << 1 ? b : a, small = a ^ b ^ large;
    const ulong first = double_digits(large) << 10;
    const ulong second = shifted_keeping_trace(double_digits(small) << 10,
                                               double_exponent(large) - double_exponent(small));
    return double_nearest(large & DOUBLE_SIGN,
                          (a ^ b) & DOUBLE_SIGN ? first - second : first + second,
                          double_exponent(large) - 10);
}

INLINE double_bits double_sub(double_bits a, double_bits b)
{
    return double_add(a, b ^ DOUBLE_SIGN);
}

INLINE double_bits double_mul(double_bits a, double_bits b)
{
    const ulong first = double_digits(a) << 11, second = double_digits(b) << 11;
    return double_nearest((a ^ b) & DOUBLE_SIGN, mul_hi(first, second) | (first * second != 0),
                          double_exponent(a) + double_exponent(b) + 42);
}

/* b is not 0. Long division, eleven digits at a time. */
INLINE double_bits double_div(double_bits a, double_bits b)
{
    const ulong divisor = double_digits(b);
    ulong digits = 0, rest = double_digits(a);
    ROLLED_FOR (int turn = 0; turn < UNSEEN(5); turn++) {
        const ulong next = (rest << 11) / divisor;
        digits = (digits << 11) + next;
        rest = (rest << 11) - next * divisor;
    }
    return double_nearest((a ^ b) & DOUBLE_SIGN, digits << 1 | (rest != 0),
                          double_exponent(a) - double_exponent(b) - 56);
}

/* Within an ulp, for v above 0: Heron's steps, from half of the exponent. */
INLINE double_bits double_sqrt(double_bits v)
{
    double_bits root = (v + DOUBLE_ONE) >> 1;
    ROLLED_FOR (int turn = 0; turn < UNSEEN(4); turn++)
        root = double_add(root, double_div(v, root)) - (1UL << 52);
    return root;
}

INLINE ulong shifted_to_even(ulong digits, int down)
{
    return (digits + (1UL << down >> 1) - 1 + (digits >> down & 1)) >> down;
}

/* What would be a denormal becomes 0. */
INLINE float double_to_float(double_bits v)
{
    const long rebased = (long)(v & ~DOUBLE_SIGN) - (896L << 52);
    const ulong magnitude = rebased < 1L << 52 ? 0 : shifted_to_even(rebased, 29);
    return as_float((uint)(v >> 63) << 31 | (uint)min(magnitude, 0x7f800000UL));
}

/* Rounds to even, and saturates. */
INLINE int double_to_int(double_bits v)
{
    const long size = shifted_to_even(double_digits(v), clamp(-double_exponent(v), 1, 60));
    return s32_saturated(v & DOUBLE_SIGN ? -size : size);
}

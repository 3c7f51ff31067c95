/* Unsigned numbers in the order of the samples, for types that do not fit 22 bits. */
#pragma once

#define SIGN_BIT 0x80000000u

/* Devices differ on denormals, which the differences of such tiny samples would be. */
INLINE uint key_of_float(float v)
{
    const uint magnitude = as_uint(v) & ~SIGN_BIT, size = magnitude < (27 << 23) ? 0 : magnitude;
    return as_int(v) < 0 ? SIGN_BIT - size : SIGN_BIT + size;
}

INLINE float float_of_key(uint key)
{
    return as_float(key < SIGN_BIT ? SIGN_BIT | (SIGN_BIT - key) : key - SIGN_BIT);
}

#define KEY_OF(v)                                                                                  \
    (TYPE_OF(A, IS_FLOAT) ? key_of_float(TYPE_OF(A, to_float)(v)) : (uint)(int)(v) ^ SIGN_BIT)
#define IS_FINITE(key) (!TYPE_OF(A, IS_FLOAT) || (key)-0x00800001u < 0xfeffffffu)

/* From bytes to the words of a mask. */
#pragma once
#include "skeletons/cpu/lib.cl"

INLINE uint nonzero_bits(const uchar *bytes)
{
#if defined(__x86_64__)
    return __builtin_ia32_pmovmskb128(UNALIGNED(private, uchar16, bytes) != (uchar)0);
#else
    uint bits = 0;
    for (int i = 0; i < 16; i++)
        bits |= (uint)(bytes[i] != 0) << i;
    return bits;
#endif
}

/* Fills `words` words, with zeros after `count` bits. There must be bytes for all of them. */
INLINE void pack_line(const uchar *bytes, int count, int words, global uint *to)
{
    for (int i = 0; i < words; i++)
        to[i] = nonzero_bits(bytes + 32 * i) | nonzero_bits(bytes + 32 * i + 16) << 16;
    for (int i = count / 32; i < words; i++)
        to[i] &= (1u << max(count - 32 * i, 0)) - 1;
}

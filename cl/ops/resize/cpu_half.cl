/* Stored bytes that shrink to exactly half, with AVX2. Every result then has the same weights, and
   its taps lie side by side. */
#pragma once
#include "ops/resize/cpu_bytes.cl"

/* Whether `count` results from d on lie two samples apart, and some quarters past one. */
INLINE bool takes_pairs(const axis *a, int d, int count)
{
    const tap first = tap_of(a, d), last = tap_of(a, d + count - 1);
    return first.weight != 0 && first.weight % 64 == 0 && last.weight == first.weight &&
           last.index == first.index + 2 * (count - 1);
}

INLINE short16 sums_of_pairs(global const uchar *from, short16 quarters)
{
    const uchar16 order = CHANNELS == 2
                              ? (uchar16)(0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15)
                              : (uchar16)(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15);
    bytes pairs = AS_BYTES(UNALIGNED(global, int8, from));
    if (CHANNELS > 1)
        pairs = __builtin_ia32_pshufb256(pairs, AS_BYTES((int8)(as_int4(order), as_int4(order))));
    return __builtin_ia32_pmaddubsw256(pairs, AS_BYTES(quarters));
}

/* 32 results. The multiplication divides by 8 and takes ties up, so an even one gets 1 less. */
INLINE int8 halved(global const uchar *top, long step, short16 quarters)
{
    short16 levels[2];
    UNROLLED_FOR (int k = 0; k < 2; k++) {
        const short16 sum =
            sums_of_pairs(top + 32 * k, quarters) + sums_of_pairs(top + step + 32 * k, quarters);
        levels[k] = __builtin_ia32_pmulhrsw256(sum + ((sum & (short)8) == (short)0), (short16)4096);
    }
    return as_int8(as_long4(__builtin_ia32_packuswb256(levels[0], levels[1])).s0213);
}

/* Gives whether the tile was one to halve. */
INLINE bool halve_bytes(const frame *f, const axis *across, const axis *down, int x, int y,
                        int width, int height)
{
    const tap left = tap_of(across, x), top = tap_of(down, y);
    const long samples = width * CHANNELS, step = A(step)(f);
    if (CHANNELS == 3 || samples < 32 || top.weight != 128 || !takes_pairs(across, x, width) ||
        !takes_pairs(down, y, height))
        return false;
    const short16 quarters = (short)(left.weight / 64 * 0xff + 4);
    uchar out[SPAN * CHANNELS] ALIGNED;
    ROLLED_FOR (int r = 0; r < height; r++) {
        global const uchar *from = A(row)(f, top.index + 2 * r) + left.index * CHANNELS;
        /* The last vector overlaps the one before. */
        ROLLED_FOR (long next = 0; next < samples; next += 32) {
            const long k = next < samples - 32 ? next : samples - 32;
            prefetch_bytes(from + 2 * k + 2 * step, 1);
            prefetch_bytes(from + 2 * k + 3 * step, 1);
            UNALIGNED(private, int8, out + k) = halved(from + 2 * k, step, quarters);
        }
        emit(f, x, y + r, width, out);
    }
    return true;
}

/* sample_run for linear blends of three or four bytes, on x86, which multiplies pairs of shorts.
   Eight pixels go at a time, and a vector holds pixel k in its low half and k + 4 in its high one.
 */
#pragma once
#include "ops/warp/cpu_run.cl"

typedef char byte_vector __attribute__((vector_size(32)));

/* Each half of the result takes these bytes of the same half of v. A negative place gives 0. */
INLINE int8 picked(int8 v, char16 places)
{
    const int8 twice = (int8)(as_int4(places), as_int4(places));
    return as_int8(__builtin_ia32_pshufb256(__builtin_astype(v, byte_vector),
                                            __builtin_astype(twice, byte_vector)));
}

/* Each channel's left and right samples as two shorts, from two pixels that start at byte `at`. */
INLINE ushort16 pairs_from(int8 taps, char at)
{
    const char4 left = (char4)(0, 1, 2, 3) + at, right = left + (char)CHANNELS;
    return as_ushort16(picked(taps, (char16)(left.x, -1, right.x, -1, left.y, -1, right.y, -1,
                                             left.z, -1, right.z, -1, left.w, -1, right.w, -1)));
}

/* Where the channels of pixel k go among the bytes of four. */
INLINE char16 places_of_pixel(int k)
{
    const char16 channel =
        (char16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) - (char)(k * CHANNELS);
    return (channel * (char)4) | (channel < (char)0) | (channel >= (char)CHANNELS);
}

/* Weight k of each half, in all of that half. */
INLINE int8 weight_of(int8 weights, int k)
{
    return picked(weights, as_char16((int4)(0x03020100 + 0x04040404 * k)));
}

INLINE void sample_run(global const uchar *image, int step, const located_run *run, uchar *out)
{
    /* Two short loops keep a processor busier than one long chain does. */
    short16 columns[RUN / 2];
    ROLLED_FOR (long i = 0; i < RUN; i += 8) {
        const int8 lower = UNALIGNED(private, int8, run->down + i), down = lower | lower << 16;
        UNROLLED (k, 4) {
            const long low = run->offsets[i + k], high = run->offsets[i + k + 4];
            const int8 taps = as_int8((ulong4)(UNALIGNED(global, ulong, image + low),
                                               UNALIGNED(global, ulong, image + step + low),
                                               UNALIGNED(global, ulong, image + high),
                                               UNALIGNED(global, ulong, image + step + high)));
            const ushort16 top = pairs_from(taps, 0), bottom = pairs_from(taps, 8);
            /* The next product takes signed shorts, so each is 128 levels low. */
            columns[i / 2 + k] = as_short16(((top << 8) ^ (ushort)0x8000) +
                                            (bottom - top) * as_ushort16(weight_of(down, k)));
        }
    }
    ROLLED_FOR (long i = 0; i < RUN; i += 8) {
        const int8 right = UNALIGNED(private, int8, run->across + i),
                   across = (256 - right) | right << 16;
        int8 bytes = 0;
        UNROLLED (k, 4) {
            const int8 sums =
                __builtin_ia32_pmaddwd256(columns[i / 2 + k], as_short16(weight_of(across, k)));
            /* Floats from 2^39 on lie 65536 apart, which leaves each level in a low byte. */
            bytes |=
                picked(as_int8(CONVERT(float8, sums) + (0x1.8p39f + 0x1p23f)), places_of_pixel(k));
        }
        UNALIGNED(private, uchar16, out + i * CHANNELS) = as_uchar16(bytes.lo);
        UNALIGNED(private, uchar16, out + (i + 4) * CHANNELS) = as_uchar16(bytes.hi);
    }
}

/* Shrinks bytes to half by area. */
#pragma once
#include "ops/resample/axis.cl"
#include "skeletons/cpu/lib.cl"

#if CAN_HALVE

INLINE void halve_lines(global const uchar *top, global const uchar *bottom, long count, uchar *out)
{
#if CHANNELS == 1
    VECTOR_FOR (long i = 0; i < count; i++) {
        const ushort upper = UNALIGNED(global, ushort, top + 2 * i);
        const ushort lower = UNALIGNED(global, ushort, bottom + 2 * i);
        out[i] = mean_of_four((upper & 0xff) + (upper >> 8) + (lower & 0xff) + (lower >> 8));
    }
#else
    /* Taking the mean at every pixel and dropping half of them is quicker than picking taps. */
    uchar means[2 * SPAN * CHANNELS + 16] ALIGNED;
    const long length = (2 * count - 1) * CHANNELS, whole = length >= 64 ? length & -64 : 0;
    ROLLED_FOR (int part = 0; part < 2; part++) {
        const long from = part && whole ? length - 64 : 0, to = part ? length : whole;
        VECTOR_FOR (long k = from; k < to; k++)
            means[k] = mean_of_four(top[k] + top[k + CHANNELS] + bottom[k] + bottom[k + CHANNELS]);
    }
    for (long i = 0; i < count; i += CHANNELS == 2 ? 4 : CHANNELS == 3 ? 3 : 2) {
        const uchar16 v = UNALIGNED(private, uchar16, means + 2 * CHANNELS * i);
        UNALIGNED(private, uchar16, out + CHANNELS * i) = CHANNELS == 2   ? v.s014589cd014589cd
                                                          : CHANNELS == 3 ? v.s012678cdefffffff
                                                                          : v.s012389ab012389ab;
    }
#endif
}

INLINE void halve(const frame *f, int x, int y, int width, int height)
{
    uchar out[SPAN * CHANNELS + 16] ALIGNED;
    for (int row = y; row < y + height; row++) {
        halve_lines(A(row)(f, 2 * row) + 2 * x * CHANNELS,
                    A(row)(f, 2 * row + 1) + 2 * x * CHANNELS, width, out);
        emit(f, x, row, width, out);
    }
}

#endif

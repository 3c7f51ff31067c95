/* For walkers: `count` pixels of the source from (x, y) on, anywhere on the plane. */
#pragma once
#include "lib/bordered.cl"
#include "skeletons/cpu/lib.cl"

INLINE void bordered_line(const frame *f, int x, int y, int count, int border,
                          const pixel_bits *value, a_t *out)
{
    y = border_index(y, SOURCE_HEIGHT, border);
    const int first = y < 0 ? count : min(max(-x, 0), count);
    const int end = y < 0 ? count : min(max(SOURCE_WIDTH - x, first), count);
    if (first < end)
        A(copy_line)(f, x + first, y, end - first, out + first * A(CHANNELS));

    ROLLED_FOR (int side = 0; side < 2; side++) {
        const long from = side ? end : 0, to = side ? count : first;
        if (border == BORDER_CONSTANT)
            VECTOR_FOR (long i = from; i < to; i++)
                UNROLLED_FOR (int c = 0; c < A(CHANNELS); c++)
                    out[i * A(CHANNELS) + c] = TYPE_OF(A, from_bits)(value->channel[c]);
        else
            for (long i = from; i < to; i++)
                A(at)(f, border_index(x + i, SOURCE_WIDTH, border), y, out + i * A(CHANNELS));
    }
}

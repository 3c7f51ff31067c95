/* A tile is too small to be worth a table, so it counts straight into dst, which starts as zeros.
 */
#pragma once
#include "ops/statistics/reduce.cl"
#include "skeletons/cpu/lib.cl"

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    global uint *layer = (global uint *)dst_row(f, 0, y / PARAMS->layer_rows);
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++) {
#if HAS_MASK
            uchar is_chosen;
            B(at)(f, column, row, &is_chosen);
            if (!is_chosen)
                continue;
#endif
            a_t pixel[A(CHANNELS)];
            A(at)(f, column, row, pixel);
            EACH_SOURCE_CHANNEL (c)
                atomic_inc(layer + c * SLOTS + SLOT_OF(pixel[c]));
        }
}

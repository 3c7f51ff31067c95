#pragma once
#include "skeletons/cpu/bordered.cl"
#include "skeletons/cpu/lib.cl"

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    sample_t out[SPAN * CHANNELS] ALIGNED;
    for (int row = y; row < y + height; row++) {
        bordered_line(f, x - PARAMS->left, row - PARAMS->top, width, PARAMS->border, &PARAMS->value,
                      out);
        emit(f, x, row, width, out);
    }
}

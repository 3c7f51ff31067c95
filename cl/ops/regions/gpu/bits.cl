/* A span's share of a mask's words. */
#pragma once
#include "ops/regions/forest.cl"

/* SPAN is 8 or 16, and x a multiple of it. Pixels outside the mask become zeros. */
INLINE void store_bits(const frame *f, global uint *words, int x, int y, uint bits)
{
    global uint *row = words + y * PARAMS->words;
    bits &= (1u << (y < PARAMS->height ? clamp(PARAMS->width - x, 0, SPAN) : 0)) - 1;
    if (SPAN == 8)
        ((global uchar *)row)[x / 8] = bits;
    else
        ((global ushort *)row)[x / 16] = bits;
}

/* SPAN pixels from (x, y) on, which may lie anywhere. A row outside repeats the nearest one. */
INLINE uint load_bits(const frame *f, global const uint *words, int x, int y)
{
    global const uint *row = words + clamp(y, 0, PARAMS->height - 1) * PARAMS->words;
    const uint first = x >> 5, last = (x + SPAN - 1) >> 5, count = PARAMS->words;
    const uint low = first < count ? row[first] : 0;
    const uint high = last != first && last < count ? row[last] : 0;
    return funnel(low, high, x & 31) & ((1u << SPAN) - 1);
}

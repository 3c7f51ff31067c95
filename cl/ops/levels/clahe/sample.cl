/* Blends a sample's entries in the tables of the four nearest tiles, with OpenCV's roundings. */
#pragma once

/* Which cell between tiles' centres a pixel lies in, along one axis, and how far into it. The first
   cell starts half a tile outside. */
INLINE int find_cell(int at, float tiles_per_pixel, int tiles, float *weight)
{
    const float place = (float)at * tiles_per_pixel - 0.5f;
    const int cell = place < 0.0f ? 0 : (int)place + 1;
    *weight = place - (float)(cell - 1);
    return min(cell, tiles);
}

#if TYPE_IS(u8)

typedef uint four_entries;

/* A float's low digits count in ones from 2^23 on, so this needs no conversion. */
INLINE float entry_of(four_entries entries, int corner)
{
    return as_float(0x4b000000 | (entries >> 8 * corner & 0xff)) - 0x1p23f;
}

INLINE four_entries entries_for(const frame *f, int across, int down, uint v)
{
    return ((global const uint *)B(row)(f, down * (PARAMS->across + 1)))[across * 256 + v];
}

#else

typedef ulong four_entries;

INLINE float entry_of(four_entries entries, int corner)
{
    return (int)(entries >> 16 * corner) & 0xffff;
}

INLINE four_entries entries_for(const frame *f, int across, int down, uint v)
{
    const uint left = max(across - 1, 0) << 16 | v;
    const uint right = min(across, PARAMS->across - 1) << 16 | v;
    global const ushort *upper = B(row)(f, max(down - 1, 0) * PARAMS->across);
    global const ushort *lower = B(row)(f, min(down, PARAMS->down - 1) * PARAMS->across);
    return upper[left] | (ulong)upper[right] << 16 | (ulong)lower[left] << 32 |
           (ulong)lower[right] << 48;
}

#endif

INLINE sample_t blended(four_entries entries, float right, float lower)
{
    const float left = 1.0f - right;
    const float above = entry_of(entries, 0) * left + entry_of(entries, 1) * right;
    const float below = entry_of(entries, 2) * left + entry_of(entries, 3) * right;
    return from_float(above * (1.0f - lower) + below * lower);
}

#define COLUMN_CELL(x, weight) find_cell(x, PARAMS->per_column, PARAMS->across, weight)
#define ROW_CELL(y, weight) find_cell(y, PARAMS->per_row, PARAMS->down, weight)

INLINE void sample(const frame *f, int x, int y, sample_t *out)
{
    float right, lower;
    const int across = COLUMN_CELL(x, &right), down = ROW_CELL(y, &lower);
    A(at)(f, x, y, out);
    out[0] = blended(entries_for(f, across, down, out[0]), right, lower);
}

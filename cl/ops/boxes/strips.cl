/* To a kernel, boxes are strips: rectangles of a plane's bytes, in which a pattern repeats. The
   host lists the tiles that strips touch, and the launch walks those as if they lay side by side.
   One work-item makes all the stores to a byte, in the strips' order, so the last one wins. The
   twins are in src/ops/strips.h. */
#pragma once

#define TILE_BYTES 256

typedef struct {
    int left, top, plane;
    int period;      /* of the plane's patterns, in bytes */
    uint first, end; /* its part of the list */
} strip_tile;

typedef struct {
    int left, top, right, bottom;
    uint pattern; /* where in the table: 32 bytes, as they would start a row */
} strip;

#define IN_TABLE(type, offset) ((global const type *)((global const uchar *)TABLE + (offset)))

/* The tiles open the table. The list follows, and says where each of their strips is. */
INLINE global const strip_tile *tile_at(const frame *f, int x)
{
    return IN_TABLE(strip_tile, 0) + x / TILE_BYTES;
}

INLINE global const strip *strip_at(const frame *f, uint place_in_list)
{
    return IN_TABLE(strip, *IN_TABLE(uint, place_in_list));
}

INLINE global uchar *tile_row(const frame *f, int plane_index, int y)
{
    global uchar *row = dst_row(f, 0, y);
    UNROLLED_UP_TO (p, (int)(sizeof f->params->dst.planes / sizeof(plane)), 3)
        if (p > 0 && p == plane_index)
            row = dst_row(f, p, y);
    return row;
}

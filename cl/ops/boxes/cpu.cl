#pragma once
#include "ops/boxes/strips.cl"
#include "skeletons/cpu/lib.cl"

INLINE void paint_run(global uchar *to, int bytes, global const uchar *pattern, int phase,
                      int period)
{
    const int advance = 16 % period;
    int done = 0;
    ROLLED_FOR (; done + 16 <= bytes; done += 16) {
        UNALIGNED(global, uchar16, to + done) = UNALIGNED(global, uchar16, pattern + phase);
        phase += advance - (phase + advance >= period ? period : 0);
    }
    SCALAR_FOR (int i = 0; i < bytes - done; i++)
        to[done + i] = pattern[phase + i];
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    global const strip_tile *tile = tile_at(f, x);
    const int plane_index = tile->plane, period = tile->period, top = tile->top + y;
    ROLLED_FOR (uint at = tile->first; at < tile->end; at += 4) {
        global const strip *own = strip_at(f, at);
        const int left = max(own->left, tile->left), phase = left % period;
        const int bytes = min(own->right, tile->left + TILE_BYTES) - left;
        const int bottom = min(own->bottom, top + height);
        global const uchar *pattern = IN_TABLE(uchar, own->pattern);
        ROLLED_FOR (int row = max(own->top, top); row < bottom; row++)
            paint_run(tile_row(f, plane_index, row) + left, bytes, pattern, phase, period);
    }
}

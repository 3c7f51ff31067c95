/* A tile reads each row once, and keeps the last three in a ring. */
#pragma once
#include "lib/border.cl"
#include "ops/demosaic/pixel.cl"
#include "skeletons/cpu/bordered.cl"
#include "skeletons/cpu/lib.cl"

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    sample_t ring[3][SPAN + 64] ALIGNED, out[SPAN * CHANNELS] ALIGNED;
    ROLLED_FOR (int read = 0; read < height + 2; read++) {
        bordered_line(f, x - 1, y - 1 + read, width + 2, BORDER_REFLECT, 0, ring[read % 3]);
        A(prefetch)(f, x, min(y + read + 1, SOURCE_HEIGHT - 1), width);
        if (read < 2)
            continue;
        const int row = y + read - 2;
        const sample_t *above = ring[(read + 1) % 3], *middle = ring[(read + 2) % 3];
        const sample_t *below = ring[read % 3];
        const uchar starts_green = is_green_at(f, x, row);
        const bool holds_first_channel = row_holds_first_channel(f, row);
        VECTOR_FOR (long i = 0; i < width; i++)
            demosaic_pixel(above + i, middle + i, below + i, ((uchar)i & 1) != starts_green,
                           holds_first_channel, out + i * CHANNELS);
        emit(f, x, row, width, out);
    }
}

/* For walkers: `count` pixels of the source from (x, y) on, anywhere on the plane. */
#pragma once
#include "lib/bordered.cl"

INLINE void bordered_span(const frame *f, int x, int y, int count, int border,
                          const pixel_bits *value, a_t *out)
{
    const bool is_constant = border == BORDER_CONSTANT;
    y = border_index(y, SOURCE_HEIGHT, border);
    const bool is_beyond = y < 0 || (is_constant && (x + count <= 0 || x >= SOURCE_WIDTH));
    if (!is_beyond)
        A(span)(f, x, y, count, out);
    /* A span repeats the edge, which only the other borders need to correct. */
    if (!is_beyond && (border == BORDER_REPLICATE || (x >= 0 && x + count <= SOURCE_WIDTH)))
        return;
    if (is_constant) {
        UNROLLED_FOR (int i = 0; i < count; i++)
            UNROLLED (c, A(CHANNELS))
                if (is_beyond || (uint)(x + i) >= (uint)SOURCE_WIDTH)
                    out[i * A(CHANNELS) + c] = TYPE_OF(A, from_bits)(value->channel[c]);
        return;
    }
    /* Each pixel enters at the end, since indexing the span would put it in memory. */
    ROLLED_FOR (int i = 0; i < count; i++) {
        UNROLLED_FOR (int k = 0; k < (count - 1) * A(CHANNELS); k++)
            out[k] = out[k + A(CHANNELS)];
        A(at)(f, border_index(x + i, SOURCE_WIDTH, border), y, out + (count - 1) * A(CHANNELS));
    }
}

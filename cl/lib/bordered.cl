/* For walkers: the source's pixel anywhere on the plane. */
#pragma once
#include "lib/border.cl"

INLINE void bordered_at(const frame *f, int x, int y, int border, const pixel_bits *value, a_t *out)
{
    x = border_index(x, SOURCE_WIDTH, border);
    y = border_index(y, SOURCE_HEIGHT, border);
    if ((x | y) >= 0)
        A(at)(f, x, y, out);
    else
        UNROLLED (c, A(CHANNELS))
            out[c] = TYPE_OF(A, from_bits)(value->channel[c]);
}

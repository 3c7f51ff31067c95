/* Where work-items must be short, each adds a part of a tile to dst, which starts as zeros. */
#include "ops/levels/clahe/tile.cl"

INLINE void walk(const frame *f, int across, int down, int unused_width, int unused_height)
{
    tile_part part;
    global uint *layer = find_part(f, across / SPAN, down, &part);
    for (int y = part.top; y < part.bottom; y++)
        for (int x = part.left; x < part.right; x++)
            atomic_inc(layer + reflected_at(f, x, reflected_row(f, y)));
}

/* A work-item counts a whole tile. */
#include "ops/levels/clahe/tile.cl"
#include "ops/statistics/cpu/counters.cl"

INLINE void walk(const frame *f, int across, int down, int unused_width, int unused_height)
{
    tile_part tile;
    global uint *layer = find_part(f, across / SPAN, down, &tile);
    counters counts ALIGNED;
    counters_start(f, &counts, layer);
    a_t buffer[SPAN] ALIGNED;
    for (int y = tile.top; y < tile.bottom; y++)
        for (int x = tile.left; x < tile.edge; x += SPAN) {
            const int width = min(SPAN, tile.edge - x);
            count_line(f, &counts, A(line)(f, x, reflected_row(f, y), width, buffer), 0, width);
        }
    counters_finish(&counts, layer);
    for (int y = tile.top; y < tile.bottom; y++)
        for (int x = tile.edge; x < tile.right; x++)
            layer[reflected_at(f, x, reflected_row(f, y))]++;
}

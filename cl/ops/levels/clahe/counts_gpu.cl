/* A group counts a part of a tile. */
#include "ops/levels/clahe/tile.cl"
#include "ops/statistics/gpu/counters.cl"

INLINE void walk(const frame *f, local tile_counts *shared, int unused_x, int unused_y)
{
    tile_part part;
    tally_t tally = { shared->counts, find_part(f, get_group_id(0), get_group_id(1), &part) };
    /* A group that had to shrink leaves groups to spare. */
    if (get_group_id(0) >= (uint)PARAMS->across || part.top >= PARAMS->down * PARAMS->tile_height)
        part.bottom = part.top;
    counters_start(f, &tally);
    const int lane = get_local_id(0);
    ROLLED_FOR (int y = part.top + (int)get_local_id(1); y < part.bottom; y += GROUP_HEIGHT) {
        const int row = reflected_row(f, y);
        /* Spans keep to the source's own grid, on which they are most often aligned. */
        ROLLED_FOR (int x = (part.left & -SPAN) + lane * SPAN; x < min(part.edge, SOURCE_WIDTH);
                    x += GROUP_WIDTH * SPAN) {
            a_t samples[SPAN];
            A(span)(f, x, row, SPAN, samples);
            UNROLLED (i, SPAN)
                if ((uint)(x + i - part.left) < (uint)(part.edge - part.left))
                    tally_take(f, &tally, i, 0, samples[i], 0);
        }
        ROLLED_FOR (int x = part.edge + lane; x < part.right; x += GROUP_WIDTH)
            tally_take(f, &tally, 0, 0, reflected_at(f, x, row), 0);
    }
    counters_finish(f, &tally);
}

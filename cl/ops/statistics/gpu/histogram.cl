/* A group counts a tile. */
#include "ops/statistics/gpu/counters.cl"
#include "ops/statistics/gpu/reduce.cl"

INLINE void walk(const frame *f, local tile_counts *shared, int x, int y)
{
    tally_t tally = { shared->counts, (global uint *)dst_row(f, 0, y / PARAMS->layer_rows) };
    counters_start(f, &tally);
    take_rows(f, x, y, ROWS, &tally);
    counters_finish(f, &tally);
}

/* Each row of a group takes a whole row of the source. */
#define KEPT_COLUMNS 1
#include "ops/statistics/gpu/strands.cl"

typedef struct {
    total totals[GROUP_HEIGHT][GROUP_WIDTH * A(CHANNELS)];
} row_totals;
#define SHARED_T row_totals

INLINE void walk(const frame *f, local row_totals *shared, int x, int y)
{
    const int lane = get_local_id(0), step = GROUP_WIDTH * SPAN;
    const bool is_inside = y < SOURCE_HEIGHT;
    tally_t tally;
    tally_start(&tally);
    take_spans(f, (int2)(x, y), (int2)(step, 0),
               is_inside ? (SOURCE_WIDTH - x + step - 1) / step : 0, &tally);

    local total *totals = shared->totals[get_local_id(1)];
    EACH_SOURCE_CHANNEL (c)
        totals[lane * A(CHANNELS) + c] = strand_total(tally.strands[c], 0, 0);
    join_by_halving(totals, GROUP_WIDTH, lane, GROUP_WIDTH);
    if (is_inside && lane < A(CHANNELS))
        ((global total *)dst_row(f, 0, y))[lane] = totals[lane];
}

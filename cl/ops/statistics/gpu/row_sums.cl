/* Each row of a group takes a whole row of the source, in STRANDS strands however wide it is. */
#define KEPT_COLUMNS 1
#include "ops/statistics/gpu/strands.cl"

/* Enough for a row of any width to keep its integer strands within an int. */
#define STRANDS (SOURCE_IS_FLOAT ? ROW_STRANDS : 32)

typedef struct {
    total totals[GROUP_HEIGHT][STRANDS * A(CHANNELS)];
} row_totals;
#define SHARED_T row_totals

INLINE void walk(const frame *f, local row_totals *shared, int unused_x, int y)
{
    const int own = get_local_id(0), step = STRANDS * SPAN;
    const bool is_inside = y < SOURCE_HEIGHT;
    local total *totals = shared->totals[get_local_id(1)];
    ROLLED_FOR (int strand = own; strand < STRANDS; strand += GROUP_WIDTH) {
        const int x = strand * SPAN;
        tally_t tally;
        tally_start(&tally);
        take_spans(f, (int2)(x, y), (int2)(step, 0),
                   is_inside ? (SOURCE_WIDTH - x + step - 1) / step : 0, &tally);
        EACH_SOURCE_CHANNEL (c)
            totals[strand * A(CHANNELS) + c] = strand_total(tally.strands[c], 0, 0);
    }
    join_by_halving(totals, STRANDS, own, GROUP_WIDTH);
    ROLLED_FOR (int c = own; c < (is_inside ? A(CHANNELS) : 0); c += GROUP_WIDTH)
        ((global total *)dst_row(f, 0, y))[c] = totals[c];
}

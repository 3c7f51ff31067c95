/* A group folds a tile into a total for each channel. Where the order is fixed, a tile is
   TILE_WIDTH columns however small the group is. */
#define KEPT_COLUMNS 1
#include "ops/statistics/gpu/strands.cl"

#define LANES_ACROSS (SELF(IS_ORDERED) ? TILE_WIDTH : GROUP_WIDTH)
#define LANES (LANES_ACROSS * GROUP_HEIGHT)

typedef struct {
    total totals[LANES * A(CHANNELS)];
} tile_totals;
#define SHARED_T tile_totals

INLINE void walk(const frame *f, local tile_totals *shared, int unused_x, int y)
{
    const int tile_x = get_group_id(0), tile_y = get_group_id(1);
    ROLLED_FOR (int lane = LOCAL_INDEX; lane < LANES; lane += GROUP_SIZE) {
        const int x = lane % LANES_ACROSS * SPAN;
        tally_t tally;
        tally_start(&tally);
        take_rows(f, tile_x * LANES_ACROSS * SPAN + x, y, ROWS, &tally);
        EACH_SOURCE_CHANNEL (c)
            shared->totals[lane * A(CHANNELS) + c] =
                strand_total(tally.strands[c], x, (int)get_local_id(1) * ROWS);
    }
    join_by_halving(shared->totals, LANES, LOCAL_INDEX, GROUP_SIZE);
    ROLLED_FOR (int c = LOCAL_INDEX; c < A(CHANNELS); c += GROUP_SIZE)
        ((global total *)dst_row(f, 0, tile_y))[tile_x * A(CHANNELS) + c] = shared->totals[c];
}

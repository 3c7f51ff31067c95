/* A group folds a tile into a total for each channel. The options fix a tile's lanes however small
   the group is, so a group that had to shrink takes them in turns, and leaves groups to spare. */
#define KEPT_COLUMNS 1
#include "ops/statistics/gpu/strands.cl"

#define LANES (SELF(LANES_ACROSS) *SELF(LANES_DOWN))

typedef struct {
    total totals[LANES * A(CHANNELS)];
} tile_totals;
#define SHARED_T tile_totals

INLINE void walk(const frame *f, local tile_totals *shared, int unused_x, int unused_y)
{
    const int tile_x = get_group_id(0), tile_y = get_group_id(1);
    const int left = tile_x * SELF(LANES_ACROSS) *SPAN, top = tile_y * SELF(LANES_DOWN) *ROWS;
    ROLLED_FOR (int lane = LOCAL_INDEX; lane < LANES; lane += GROUP_SIZE) {
        const int x = lane % SELF(LANES_ACROSS) *SPAN, y = lane / SELF(LANES_ACROSS) *ROWS;
        tally_t tally;
        tally_start(&tally);
        take_rows(f, left + x, top + y, ROWS, &tally);
        EACH_SOURCE_CHANNEL (c)
            shared->totals[lane * A(CHANNELS) + c] = strand_total(tally.strands[c], x, y);
    }
    join_by_halving(shared->totals, LANES, LOCAL_INDEX, GROUP_SIZE);
    const int channels = left < SOURCE_WIDTH && top < SOURCE_HEIGHT ? A(CHANNELS) : 0;
    ROLLED_FOR (int c = LOCAL_INDEX; c < channels; c += GROUP_SIZE)
        ((global total *)dst_row(f, 0, tile_y))[tile_x * A(CHANNELS) + c] = shared->totals[c];
}

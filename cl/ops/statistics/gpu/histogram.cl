/* A group counts its tile in local memory if the slots fit there, and adds that to dst, which
   starts as zeros. */

#define LOCAL_SLOTS (SOURCE_BYTES == 1 ? 256 * A(CHANNELS) : 4 * (1024 + 2))
#define ALL_SLOTS (SLOTS * A(CHANNELS))

typedef struct {
    uint counts[LOCAL_SLOTS];
} tile_counts;
#define SHARED_T tile_counts

typedef struct {
    local uint *tile;
    global uint *layer;
} tally_t;

INLINE void tally_take(const frame *f, tally_t *tally, int i, int channel, a_t v, uint place)
{
    const int slot = channel * SLOTS + SLOT_OF(v);
    if (ALL_SLOTS <= LOCAL_SLOTS)
        atomic_inc(tally->tile + slot);
    else
        atomic_inc(tally->layer + slot);
}

#include "ops/statistics/gpu/reduce.cl"

INLINE void walk(const frame *f, local tile_counts *shared, int x, int y)
{
    const int local_slots = ALL_SLOTS <= LOCAL_SLOTS ? ALL_SLOTS : 0;
    tally_t tally = { shared->counts, (global uint *)dst_row(f, 0, y / PARAMS->layer_rows) };
    ROLLED_FOR (int slot = LOCAL_INDEX; slot < local_slots; slot += GROUP_SIZE)
        tally.tile[slot] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    take_rows(f, x, y, ROWS, &tally);
    barrier(CLK_LOCAL_MEM_FENCE);
    ROLLED_FOR (int slot = LOCAL_INDEX; slot < local_slots; slot += GROUP_SIZE)
        if (tally.tile[slot] != 0)
            atomic_add(tally.layer + slot, tally.tile[slot]);
}

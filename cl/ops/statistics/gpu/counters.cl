/* A group counts in local memory if the slots fit there, and adds that to a layer of dst, which
   starts as zeros. The stage has defined SLOTS and SLOT_OF. */
#pragma once
#include "skeletons/gpu/group.cl"

#define LOCAL_SLOTS                                                                                \
    (SOURCE_BYTES == 1 ? 256 * A(CHANNELS) : SELF(SLOTTING) == BY_LEVEL ? 1 : 4 * (1024 + 2))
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

#define SLOTS_IN_USE (ALL_SLOTS <= LOCAL_SLOTS ? ALL_SLOTS : 0)

/* The whole group calls these two. */
INLINE void counters_start(const frame *f, tally_t *tally)
{
    ROLLED_FOR (int slot = LOCAL_INDEX; slot < SLOTS_IN_USE; slot += GROUP_SIZE)
        tally->tile[slot] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void counters_finish(const frame *f, tally_t *tally)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    ROLLED_FOR (int slot = LOCAL_INDEX; slot < SLOTS_IN_USE; slot += GROUP_SIZE)
        if (tally->tile[slot] != 0)
            atomic_add(tally->layer + slot, tally->tile[slot]);
}

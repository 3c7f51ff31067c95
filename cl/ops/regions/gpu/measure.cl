/* A work-item takes a word. The first label to ask for a slot of local memory gets it, and any
   other goes straight to dst. */
#include "ops/regions/tally.cl"
#include "skeletons/gpu/group.cl"

#define SLOTS GROUP_SIZE

typedef struct {
    int labels[SLOTS];
    uint tallies[TALLY_FIELDS * SLOTS];
} tile_tallies;
#define SHARED_T tile_tallies

INLINE void hand_in(const frame *f, local tile_tallies *shared, int label, int2 corner,
                    const uint *tally)
{
    if (label == 0 || label > PARAMS->capacity)
        return;
    const uint slot = (uint)label % SLOTS;
    const int owner = atomic_cmpxchg(shared->labels + slot, 0, label);
    if (owner != 0 && owner != label) {
        add_to_record(f, label, corner, tally);
        return;
    }
    UNROLLED (i, TALLY_FIELDS) {
        if (i < (int)LEFT)
            atomic_add(shared->tallies + i * SLOTS + slot, tally[i]);
        else
            atomic_max(shared->tallies + i * SLOTS + slot, tally[i]);
    }
}

/* Runs in a row that share a label are handed in together. */
INLINE void take_word(const frame *f, const forest *self, local tile_tallies *shared, int strip,
                      int word, int2 corner)
{
    uint tally[TALLY_FIELDS];
    int current = 0;
    clear_tally(tally);
    FOR_RUNS (run, place, columns_of(self, strip, word)) {
        const int label = label_of(self, strip, word, place);
        if (label != current) {
            hand_in(f, shared, current, corner, tally);
            clear_tally(tally);
        }
        current = label;
        tally_run(self, strip, word, run, corner, tally);
    }
    hand_in(f, shared, current, corner, tally);
}

INLINE void walk(const frame *f, local tile_tallies *shared, int word, int strip)
{
    DECLARE_FOREST(self);
    const int2 corner =
        (int2)(32 * (word - (int)get_local_id(0)), (strip - (int)get_local_id(1)) << self.is_tall);
    shared->labels[LOCAL_INDEX] = 0;
    UNROLLED (i, TALLY_FIELDS)
        shared->tallies[i * SLOTS + LOCAL_INDEX] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (word < self.words && strip < PARAMS->strips)
        take_word(f, &self, shared, strip, word, corner);
    barrier(CLK_LOCAL_MEM_FENCE);

    uint tally[TALLY_FIELDS];
    UNROLLED (i, TALLY_FIELDS)
        tally[i] = shared->tallies[i * SLOTS + LOCAL_INDEX];
    if (shared->labels[LOCAL_INDEX] != 0)
        add_to_record(f, shared->labels[LOCAL_INDEX], corner, tally);
    if (word == 0 && strip == 0)
        store_count(f, &self);
}

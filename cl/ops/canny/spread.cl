/* Hysteresis: every pixel of a tree that has a seed becomes a seed. */
#include "ops/regions/shared_trees.cl"

INLINE void visit(const frame *f, const forest *self, int word, int strip)
{
    uint kept = 0;
    FOR_RUNS (run, place, columns_of(self, strip, word)) {
        const int parent = ATOMIC_LOAD(global, cell(self, PARENT_PLANES + place, strip, word));
        kept |= parent == SEEDED || find_root(self, parent) == SEEDED ? run : 0;
    }
    *cell(self, SEED_PLANES, strip, word) = kept & top_bits(self, strip, word);
    *cell(self, SEED_PLANES + 1, strip, word) = kept & bottom_bits(self, strip, word);
}

#include "ops/regions/each_cell.cl"

/* Hysteresis: every pixel of a tree that has a seed becomes a seed. */
#include "ops/regions/shared_trees.cl"

INLINE void visit(const frame *f, const forest *self, int word, int strip)
{
    uint kept = 0;
    FOR_RUNS (run, place, columns_of(self, strip, word))
        kept |= find_root(self, handle_of(self, strip, word, place)) == SEEDED ? run : 0;
    self->seeds[top_word(self, strip, word)] = kept & top_bits(self, strip, word);
    self->seeds[bottom_word(self, strip, word)] = kept & bottom_bits(self, strip, word);
}

#include "ops/regions/each_cell.cl"

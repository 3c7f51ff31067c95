/* Makes each node's parent its root, and numbers the roots along each of a strip's rows. */
#include "ops/regions/shared_trees.cl"

INLINE int line_length(const frame *f)
{
    return PARAMS->words;
}

INLINE int2 count_at(const frame *f, const forest *self, int strip, int word)
{
    int2 count = 0;
    FOR_RUNS (run, place, columns_of(self, strip, word)) {
        const int parent = ATOMIC_LOAD(global, cell(self, PARENT_PLANES + place, strip, word));
        count.x += parent == node_of(self, strip, word, place, true);
        count.y += self->is_tall && parent == node_of(self, strip, word, place, false);
    }
    return count;
}

INLINE int2 number_at(const frame *f, const forest *self, int strip, int word, int2 before)
{
    const uint top = top_bits(self, strip, word);
    int2 count = 0;
    FOR_RUNS (run, place, columns_of(self, strip, word)) {
        global int *own = cell(self, PARENT_PLANES + place, strip, word);
        const int parent = ATOMIC_LOAD(global, own);
        if (parent != node_of(self, strip, word, place, run & top))
            ATOMIC_STORE_LEAST(own, find_root(self, parent));
        else
            *cell(self, RANK_PLANES + place, strip, word) =
                run & top ? before.x + count.x++ : before.y + count.y++;
    }
    return count;
}

INLINE void end_line(const frame *f, const forest *self, int strip, int2 total)
{
    global int *counts = counts_of(self, strip) + ROW_COUNTS;
    counts[0] = total.x, counts[1] = total.y;
}

#include "ops/regions/scan.cl"

/* Makes each node's parent its root, and numbers the roots along each of a strip's rows. */
#include "ops/regions/shared_trees.cl"

INLINE int line_length(const frame *f)
{
    return PARAMS->words;
}

/* Only a root's handle leads to itself, or to its place in the second row. */
INLINE int2 count_at(const frame *f, const forest *self, int strip, int word)
{
    const int start = handle_of(self, strip, word, 0);
    const int end = start + run_count(columns_of(self, strip, word));
    int2 count = 0;
    for (int handle = start; handle < end; handle++) {
        const int root = find_root(self, handle);
        count += (int2)(root == handle, root == node_of(self, handle, false));
    }
    return count;
}

INLINE int2 number_at(const frame *f, const forest *self, int strip, int word, int2 before)
{
    const int start = handle_of(self, strip, word, 0);
    const int end = start + run_count(columns_of(self, strip, word));
    int first = before.x, second = before.y;
    for (int handle = start; handle < end; handle++) {
        const int parent = READ_PARENT(self, handle);
        if (parent < 0) {
            ATOMIC_STORE_LEAST(self->parents + handle, -++first);
            continue;
        }
        const int root = find_root(self, parent);
        if (root == node_of(self, handle, false))
            ATOMIC_STORE_LEAST(self->parents + root, -++second);
        else if (root != parent)
            ATOMIC_STORE_LEAST(self->parents + handle, root);
    }
    return (int2)(first, second) - before;
}

INLINE void end_line(const frame *f, const forest *self, int strip, int2 total)
{
    global int *counts = self->counts + 1 + (strip << self->is_tall);
    counts[0] = total.x;
    if (self->is_tall)
        counts[1] = total.y;
}

#include "ops/regions/scan.cl"

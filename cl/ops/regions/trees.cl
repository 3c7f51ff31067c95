/* Union-find. Whoever includes this says where parents lie, as trees_t, and how they are reached:

       READ_PARENT(trees, node)
       LOWER_PARENT(trees, node, to)    to an ancestor
       TRY_LINK(trees, root, to)        false if that is no longer a root

   A stale parent is still an ancestor, and no work-item waits for another: a link fails only
   because another has succeeded. */
#pragma once
#include "ops/regions/forest.cl"

INLINE int parent_of(trees_t trees, int node)
{
    return node == SEEDED ? NO_PARENT : READ_PARENT(trees, node);
}

/* Each node on the way skips to its grandparent, which keeps trees shallow however the mask winds.
 */
INLINE int find_root(trees_t trees, int node)
{
    int parent = parent_of(trees, node);
    while (parent >= 0) {
        const int grandparent = parent_of(trees, parent);
        if (grandparent < 0)
            return parent;
        LOWER_PARENT(trees, node, grandparent);
        node = parent, parent = grandparent;
    }
    return node;
}

/* `root` is one, or has been. Returns the like for the joined tree. */
INLINE int join(trees_t trees, int root, int node)
{
    int other = find_root(trees, node);
    while (root != other) {
        const int higher = max(root, other);
        root = other = min(root, other);
        if (!TRY_LINK(trees, higher, root))
            other = find_root(trees, higher);
    }
    return root;
}

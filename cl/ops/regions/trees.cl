/* Union-find. Whoever includes this says where parents lie, as trees_t, and how they are reached:

       READ_PARENT(trees, node)
       LOWER_PARENT(trees, node, to)    to an ancestor
       TRY_LINK(trees, root, to)        false if that is no longer a root

   A parent only ever falls, so a stale one is still an ancestor, and no work-item waits for
   another: a link fails only because another has succeeded. */
#pragma once
#include "ops/regions/forest.cl"

/* Takes a node or its handle. Each one on the way skips to its grandparent, which keeps trees
   shallow however the mask winds. */
INLINE int find_root(trees_t trees, int node)
{
    int parent = READ_PARENT(trees, node);
    while (parent != SEEDED) {
        const int grandparent = READ_PARENT(trees, parent);
        if (grandparent == parent)
            break;
        LOWER_PARENT(trees, node, grandparent);
        node = parent, parent = grandparent;
    }
    return parent;
}

/* Takes one tree by a node's number or SEEDED, best its root, and the other as find_root does.
   Returns the like of the first for the joined tree. */
INLINE int join(trees_t trees, int own, int node)
{
    int other = find_root(trees, node);
    while (own != other) {
        const int higher = max(own, other);
        own = other = min(own, other);
        if (!TRY_LINK(trees, higher, own))
            other = find_root(trees, higher);
    }
    return own;
}

/* For trees.cl: parents in the workspace, which all work-items may change at once. */
#pragma once
#include "ops/regions/atomics.cl"
#include "ops/regions/forest.cl"

typedef const forest *trees_t;

#define READ_PARENT(trees, node) ATOMIC_LOAD(global, (trees)->parents + (node))
#define LOWER_PARENT(trees, node, to) atomic_min((trees)->parents + (node), to)
#define TRY_LINK(trees, root, to) (atomic_cmpxchg((trees)->parents + (root), NO_PARENT, to) < 0)

#include "ops/regions/trees.cl"

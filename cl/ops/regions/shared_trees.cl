/* For trees.cl: parents in the workspace, which all work-items may change at once. */
#pragma once
#include "ops/regions/atomics.cl"
#include "ops/regions/forest.cl"

typedef const forest *trees_t;

#define PARENT(trees, node) node_cell(trees, PARENT_PLANES, node)
#define READ_PARENT(trees, node) ATOMIC_LOAD(global, PARENT(trees, node))
#define LOWER_PARENT(trees, node, to) atomic_min(PARENT(trees, node), to)
#define TRY_LINK(trees, root, to) (atomic_cmpxchg(PARENT(trees, root), root, to) == (root))

#include "ops/regions/trees.cl"

/* A set of byte ranges that may overlap. Adding or removing one takes logarithmic time, and so does
   finding each that meets another. It allocates nothing, and has no lock. */
#ifndef CLIMG_BASE_RANGE_TREE_H
#define CLIMG_BASE_RANGE_TREE_H

#include <stdint.h>

/* Ranges in different spaces never meet. */
typedef struct range {
    uintptr_t space;
    uint64_t begin, end;
} range;

/* Lies inside its owner, who fills in `bytes`. A tree is a pointer to its top node, or NULL. */
typedef struct range_node {
    range bytes;
    struct range_node *before, *after;
    const range *furthest; /* the one that ends last, from here down */
} range_node;

void range_tree_add(range_node **tree, range_node *node);
void range_tree_remove(range_node **tree, const range_node *node);

/* Calls visit for each range that shares a byte with `wanted`. Returns how many it looked at. */
int range_tree_visit(range_node *tree, range wanted, void (*visit)(range_node *node));

#endif

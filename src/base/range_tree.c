/* A treap: in order by where ranges begin, and a heap by a hash of each node's address, which keeps
   it shallow whatever order they come in. */
#include "base/range_tree.h"

#include <stdbool.h>
#include <stddef.h>

static uint64_t priority_of(const range_node *node)
{
    uint64_t bits = (uintptr_t)node;
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U; /* 2^64 over the golden ratio */
    return bits;
}

static bool is_lower(uintptr_t space, uint64_t byte, uintptr_t other_space, uint64_t other_byte)
{
    return space != other_space ? space < other_space : byte < other_byte;
}

static bool comes_before(const range_node *a, const range_node *b)
{
    if (a->bytes.space == b->bytes.space && a->bytes.begin == b->bytes.begin)
        return (uintptr_t)a < (uintptr_t)b;
    return is_lower(a->bytes.space, a->bytes.begin, b->bytes.space, b->bytes.begin);
}

static const range *further(const range *own, const range_node *child)
{
    const range *other = child ? child->furthest : own;
    return is_lower(own->space, own->end, other->space, other->end) ? other : own;
}

static range_node *refreshed(range_node *node)
{
    node->furthest = further(further(&node->bytes, node->before), node->after);
    return node;
}

/* All of `low` comes before all of `high`. */
static range_node *joined(range_node *low, range_node *high)
{
    if (!low || !high)
        return low ? low : high;
    if (priority_of(low) > priority_of(high)) {
        low->after = joined(low->after, high);
        return refreshed(low);
    }
    high->before = joined(low, high->before);
    return refreshed(high);
}

/* The node `at` goes to neither side. */
static void split(range_node *tree, const range_node *at, range_node **low, range_node **high)
{
    if (!tree || tree == at) {
        *low = tree ? tree->before : NULL;
        *high = tree ? tree->after : NULL;
    } else if (comes_before(tree, at)) {
        split(tree->after, at, &tree->after, high);
        *low = refreshed(tree);
    } else {
        split(tree->before, at, low, &tree->before);
        *high = refreshed(tree);
    }
}

void range_tree_add(range_node **tree, range_node *node)
{
    range_node *low = NULL, *high = NULL;
    split(*tree, node, &low, &high);
    node->before = node->after = NULL;
    *tree = joined(joined(low, refreshed(node)), high);
}

void range_tree_remove(range_node **tree, const range_node *node)
{
    range_node *low = NULL, *high = NULL;
    split(*tree, node, &low, &high);
    *tree = joined(low, high);
}

static bool starts_before_end_of(const range *a, const range *b)
{
    return is_lower(a->space, a->begin, b->space, b->end);
}

int range_tree_visit(range_node *tree, range wanted, void (*visit)(range_node *node))
{
    int looked_at = 0;
    for (; tree && starts_before_end_of(&wanted, tree->furthest); tree = tree->after) {
        looked_at += 1 + range_tree_visit(tree->before, wanted, visit);
        if (!starts_before_end_of(&tree->bytes, &wanted))
            break;
        if (starts_before_end_of(&wanted, &tree->bytes))
            visit(tree);
    }
    return looked_at;
}

/* The tree that tells which wraps share memory, against a search of them all. */
#include "base/range_tree.h"
#include "catalog/reference/random.h"
#include "support/check.h"

enum { RANGES = 16000, FEW_STEPS = 100 };

static range_node nodes[RANGES];
static bool is_in_tree[RANGES];
static int visits[RANGES];

static void count_visit(range_node *node)
{
    visits[node - nodes]++;
}

static range random_range(rng *random)
{
    const uint64_t begin = (uint64_t)rng_int(random, 0, 999);
    const int longest = rng_int(random, 0, 9) == 0 ? 500 : 10;
    return (range){ (uintptr_t)rng_int(random, 0, 2), begin,
                    begin + (uint64_t)rng_int(random, 1, longest) };
}

static void it_finds_exactly_the_ranges_that_meet(void)
{
    enum { SOME = 300 };
    rng random = rng_named("ranges");
    range_node *tree = NULL;
    for (int round = 0; round < 5000; round++) {
        const int changed = rng_int(&random, 0, SOME - 1);
        if (is_in_tree[changed]) {
            range_tree_remove(&tree, &nodes[changed]);
        } else {
            nodes[changed].bytes = random_range(&random);
            range_tree_add(&tree, &nodes[changed]);
        }
        is_in_tree[changed] = !is_in_tree[changed];

        const range wanted = random_range(&random);
        range_tree_visit(tree, wanted, count_visit);
        for (int i = 0; i < SOME; i++) {
            const range own = nodes[i].bytes;
            CHECK_INT(visits[i], is_in_tree[i] && own.space == wanted.space &&
                                     own.begin < wanted.end && wanted.begin < own.end);
            visits[i] = 0;
        }
    }
}

static int depth_of(const range_node *tree)
{
    if (!tree)
        return 0;
    const int before = depth_of(tree->before), after = depth_of(tree->after);
    return 1 + (before > after ? before : after);
}

/* Adding and removing walk down the tree, so its depth bounds their work. */
static void sixteen_thousand_wraps_take_a_few_steps_each(void)
{
    for (uint64_t apart = 0; apart <= 64; apart += 64) {
        range_node *tree = NULL;
        for (uint64_t i = 0; i < RANGES; i++) {
            nodes[i].bytes = (range){ 0, i * apart, i * apart + 64 };
            range_tree_add(&tree, &nodes[i]);
        }
        CHECK(depth_of(tree) < FEW_STEPS);
        for (int i = 0; i < RANGES; i++) {
            if (apart > 0)
                CHECK(range_tree_visit(tree, nodes[i].bytes, count_visit) < FEW_STEPS);
            range_tree_remove(&tree, &nodes[i]);
        }
        CHECK(!tree);
    }
}

int main(void)
{
    RUN(it_finds_exactly_the_ranges_that_meet);
    RUN(sixteen_thousand_wraps_take_a_few_steps_each);
    return 0;
}

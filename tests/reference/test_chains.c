/* Random chains give the same bits through virtual images, on both skeletons, as through stored
   ones. Each runs at several sizes, which cost no further builds. */
#include "reference/chain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPERATIONS = 256, SIZES = 4 };

static const operation *operations[MOST_OPERATIONS];
static int operation_count;

typedef struct usage {
    int times[MOST_OPERATIONS];
    bool kept_a_border, left_items_out;
} usage;

/* Draws several operations and takes the least used, so that few chains cover them all. */
static int draw_operation(chain *c, const usage *used)
{
    int best = rng_int(&c->structure, 0, operation_count - 1);
    for (int i = 0; i < operation_count / 2; i++) {
        const int other = rng_int(&c->structure, 0, operation_count - 1);
        best = used->times[other] < used->times[best] ? other : best;
    }
    return best;
}

/* Returns the items of the result that are defined. */
static climg_image *build(chain c, int size, usage *used)
{
    const int widths[SIZES] = { 46, 2, 300, 2150 }, heights[SIZES] = { 30, 4, 90, 6 };
    chain_start(&c, widths[size], heights[size], size < 2 ? rng_int(&c.numbers, 1, 3) : 1);
    c.steps_left = rng_int(&c.structure, 3, 6);
    c.ends_stored = !rng_one_in(&c.structure, 4);
    for (int refusals = 0; c.steps_left > 0;) {
        /* The least used may all refuse this format. */
        const int index =
            refusals < 8 ? draw_operation(&c, used) : rng_int(&c.structure, 0, operation_count - 1);
        const climg_desc from = climg_image_desc(c.head);
        if (!chain_apply(&c, operations[index])) {
            refusals++;
            continue;
        }
        if (size == 0 && !c.fused)
            fprintf(stderr, "  %s of %s %s\n", operations[index]->name,
                    climg_layout_name(from.layout), climg_type_name(from.type));
        used->times[index]++;
        refusals = 0;
        if (--c.steps_left > 0 && rng_one_in(&c.structure, 5))
            chain_crop(&c);
    }
    used->kept_a_border |= c.kept_a_border;
    used->left_items_out |= c.left_items_out;
    return new_items(c.head, 0, c.live);
}

static void check_chain(const char *name, size_t turn, int size, usage *used)
{
    const usage before = *used;
    chain c = { .context = fixture_context(CLIMG_SKELETON_CPU), .structure = rng_named(name) };
    c.numbers.state = rng_next(&c.structure) + (uint64_t)size;
    const climg_image *stored = build(c, size, used);

    c.fused = true;
    for (climg_skeleton s = CLIMG_SKELETON_GPU; s <= CLIMG_SKELETON_CPU; s++) {
        usage again = before;
        c.context = fixture_context(s);
        if (!skeleton_has_turn(c.context, turn))
            continue;
        fprintf(stderr, "  size %d, %s skeleton\n", size, skeleton_name(s));
        CHECK_SAME_IMAGES(build(c, size, &again), stored);
    }
    fixture_release_images();
}

static bool all_used(const usage *used)
{
    for (int i = 0; i < operation_count; i++)
        if (used->times[i] == 0)
            return false;
    return used->kept_a_border && used->left_items_out;
}

int main(void)
{
    for (int i = 0; catalog_at(i); i++)
        if (catalog_at(i)->function && !catalog_at(i)->tally) {
            CHECK(operation_count < MOST_OPERATIONS);
            operations[operation_count++] = catalog_at(i);
        }

    usage used = { { 0 } };
    for (int i = 0; i < (test_is_exhaustive() ? 100 : 2) || (test_is_long() && !all_used(&used));
         i++) {
        char name[32];
        const usage before = used;
        CHECK_THAT(i < 300, "some operation never applies");
        snprintf(name, sizeof name, "chain %d", i);
        fprintf(stderr, "%s\n", name);
        for (int size = 0; size < SIZES; size++) {
            usage again = before;
            check_chain(name, (size_t)i, size, size == 0 ? &used : &again);
        }
    }
    return fixture_finish();
}

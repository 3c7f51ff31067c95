/* Grows a tile's trees. No other work-item reaches them yet, so this needs no atomics. */
#include "ops/regions/forest.cl"

typedef global int *trees_t;

#define READ_PARENT(trees, node) (trees)[node]
#define LOWER_PARENT(trees, node, to) ((trees)[node] = (to))
#define TRY_LINK(trees, root, to) ((trees)[root] = (to), true)

#include "ops/regions/trees.cl"

/* The tile's words in one strip, and what they carry from each to the next. */
INLINE void grow_strip(const frame *f, const forest *self, int strip, int left, int end,
                       bool has_above)
{
    trees_t trees = self->parents;
    const int tall = self->is_tall, rise = 1 << tall << self->row_shift;
    uint last_top = 0, last_columns = 0, last_above = 0;
    int root = 0, last_upper = 0;
    for (int word = left; word < end; word++) {
        const uint top = top_bits(self, strip, word), columns = columns_of(self, strip, word);
        const uint above = has_above ? bottom_bits(self, strip - 1, word) : 0;
        const uint upper_columns = has_above ? columns_of(self, strip - 1, word) : 0;
        const int first = handle_of(self, strip, word, 0), first_upper = first - rise;
        if (tall & last_top & above)
            root = join(trees, root, first_upper);

        const uint seeds = columns != 0 ? seeds_of(f, self, strip, word) : 0;
        FOR_RUNS (run, place, columns) {
            const uint own = top & run;
            const int node = node_of(self, first + place, own != 0);
            const bool continues = run & last_columns;
            root = continues ? root : node;
            if (run & seeds) {
                if (continues && root != SEEDED)
                    trees[root] = SEEDED;
                root = SEEDED;
            } else if (root > node) {
                trees[root] = node;
                root = node;
            }
            if (tall & own & last_above)
                root = join(trees, root, last_upper);
            for (uint touched = above & (own | own << tall | own >> tall); touched != 0;) {
                const uint bit = lowest_bit(touched);
                root = join(trees, root, first_upper + place_of(upper_columns, bit));
                touched &= upper_columns + bit; /* the carry clears the rest of that run */
            }
            plant(self, first + place, node, root);
        }
        last_top = top >> 31, last_columns = columns >> 31, last_above = above >> 31;
        last_upper = first_upper + run_count(upper_columns) - 1;
    }
}

INLINE void walk(const frame *f, int left, int top, int width, int height)
{
    DECLARE_FOREST(self);
    for (int strip = top; strip < top + height; strip++)
        grow_strip(f, &self, strip, left, left + width, strip > top);
}

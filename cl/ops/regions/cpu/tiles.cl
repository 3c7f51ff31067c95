/* Grows a tile's trees. No other work-item reaches them yet, so this needs no atomics. */
#include "ops/regions/forest.cl"

typedef const forest *trees_t;

#define PARENT(trees, node) node_cell(trees, PARENT_PLANES, node)
#define READ_PARENT(trees, node) (*PARENT(trees, node))
#define LOWER_PARENT(trees, node, to) (*PARENT(trees, node) = (to))
#define TRY_LINK(trees, root, to)                                                                  \
    (READ_PARENT(trees, root) == (root) && (LOWER_PARENT(trees, root, to), true))

#include "ops/regions/trees.cl"

#include "ops/regions/joins.cl"

INLINE void walk(const frame *f, int left, int top, int width, int height)
{
    DECLARE_FOREST(self);
    for (int strip = top; strip < top + height; strip++)
        for (int word = left; word < left + width; word++) {
            plant_word(f, &self, &self, strip, word);
            join_word(&self, &self, strip, word, word > left, strip > top);
        }
}

/* A group grows a tile's trees in local memory, and stores them flat. */
#include "ops/regions/atomics.cl"
#include "ops/regions/forest.cl"

/* As in src/ops/forest.c. */
enum { TILE_WORDS = 8, TILE_STRIPS = 32, TILE_CELLS = TILE_WORDS * TILE_STRIPS };

typedef struct {
    int parents[16 * TILE_CELLS];
} tile_parents;
#define SHARED_T tile_parents

typedef struct {
    int row_shift, strip_shift;
    local int *parents;
} local_trees;
typedef const local_trees *trees_t;

/* A node shares its handle's cell, in which a root therefore has its own number. */
INLINE local int *cell_of(trees_t trees, uint node)
{
    const uint word = (node & ((1 << trees->row_shift) - 1)) / 16;
    const uint strip = (node - (1 << trees->row_shift)) >> trees->strip_shift;
    return trees->parents +
           (node % 16 * TILE_CELLS + strip % TILE_STRIPS * TILE_WORDS + word % TILE_WORDS);
}

INLINE int read_parent(trees_t trees, int node)
{
    const int parent = ATOMIC_LOAD(local, cell_of(trees, node));
    return parent == node ? NO_PARENT : parent;
}

#define READ_PARENT read_parent
#define LOWER_PARENT(trees, node, to) atomic_min(cell_of(trees, node), to)
#define TRY_LINK(trees, root, to) (atomic_cmpxchg(cell_of(trees, root), root, to) == (root))

#include "ops/regions/trees.cl"

#include "ops/regions/joins.cl"

typedef enum { START, JOIN, STORE } tile_phase;

/* A group with fewer work-items than the tile has words takes several turns. */
INLINE void run_phase(const frame *f, const forest *self, trees_t trees, tile_phase phase)
{
    ROLLED_FOR (uint turn = 0; turn < TILE_CELLS / GROUP_WIDTH; turn++) {
        const uint index = turn * GROUP_WIDTH + (uint)get_local_id(0);
        const int word = get_group_id(0) * TILE_WORDS + index % TILE_WORDS;
        const int strip = get_group_id(1) * TILE_STRIPS + index / TILE_WORDS;
        if (word >= self->words || strip >= PARAMS->strips)
            continue;
        if (phase == JOIN) {
            join_word(self, trees, strip, word, index % TILE_WORDS > 0, index >= TILE_WORDS);
            continue;
        }
        const uint top = top_bits(self, strip, word);
        const uint seeds = phase == START ? seeds_of(f, self, strip, word) : 0;
        FOR_RUNS (run, place, columns_of(self, strip, word)) {
            const int handle = handle_of(self, strip, word, place);
            const int node = node_of(self, handle, run & top);
            if (phase == START)
                *cell_of(trees, handle) = run & seeds ? SEEDED : node;
            else
                plant(self, handle, node, find_root(trees, handle));
        }
    }
}

INLINE void walk(const frame *f, local tile_parents *shared, int x, int y)
{
    DECLARE_FOREST(self);
    local_trees trees;
    trees.row_shift = self.row_shift, trees.strip_shift = self.row_shift + self.is_tall;
    trees.parents = shared->parents;
    run_phase(f, &self, &trees, START);
    barrier(CLK_LOCAL_MEM_FENCE);
    run_phase(f, &self, &trees, JOIN);
    barrier(CLK_LOCAL_MEM_FENCE);
    run_phase(f, &self, &trees, STORE);
}

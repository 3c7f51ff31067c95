/* The twin is in src/ops/forest.h. */
typedef struct {
    int width, height; /* of the mask */
    int words, strips; /* across it, and down it */
    int is_tall;       /* a strip has two rows, and pixels that meet at a corner are joined */
    int row_shift;     /* where a node's row starts, among its bits */
    int pixels_at, seeds_at, counts_at; /* in the workspace */
    int tile_words, tile_strips;
    int has_seeds, low, high; /* for Canny; the levels are slopes, as in its gradient.cl */
    int capacity;             /* of a table of components */
} params_t;

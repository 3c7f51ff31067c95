/* Where the result's first channel is sampled in each 2x2 block. The third lies across from it. */
typedef struct {
    int x, y;
} params_t;

/* A resize with Pillow's results. The twin is in src/ops/pillow.c. */
typedef struct {
    int has_rects;
    int first_item; /* where the first rectangle goes */
} params_t;

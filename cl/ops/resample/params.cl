/* A resize by tables of weights. The twins are in src/ops/resample.c. */
typedef struct {
    int taps;
    uint at;
} axis_entry;

typedef struct {
    axis_entry entries[2]; /* the first rectangle's, which spares a trip to memory */
    int has_rects;
    int halves;             /* by area, along both axes */
    int first_item, unused; /* where the first rectangle goes */
} params_t;

/* A GPU that halves bytes reads two spans at once. */
#if TYPE_IS(u8)
#define MAX_SPAN (2 * SPAN)
#endif

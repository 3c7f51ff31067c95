/* The twin is in src/ops/measure.c. */
typedef struct {
    int across, places;           /* of the first input's grid of cells */
    int mask_across, mask_places; /* of the second's, which counts the mask's pixels */
    int pixels;                   /* without a mask */
    int statistic;
} params_t;

/* The values of climg_statistic. */
#define STATISTIC_MEAN 2
#define STATISTIC_GREATEST 5

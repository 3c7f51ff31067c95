/* A filter's window. The twin is in src/ops/window.c. Windows of SELF(SIZE) 0 have their size at
   run time and their weights in the table. Separable weights are those across, then those down. */
typedef struct {
    pixel_bits value;
    int width, height, border;
    int left, top; /* how far a large window reaches back */
    float inverse_area;
    float gain; /* undoes the headroom of a weighted sum of f32 */
    float weights[25];
} params_t;

/* The values of SELF(RULE). */
#define RULE_WEIGHTED 0
#define RULE_SUM 1
#define RULE_WIDE_SUM 2
#define RULE_LEAST 3
#define RULE_GREATEST 4
#define RULE_MEDIAN 5

/* The twin of CLIMG_MAX_MEDIAN_WINDOW. */
#define LARGEST_MEDIAN 15

/* A GPU reads a span with the taps around it: all of a small window's, or a batch of a large one's.
 */
#if SELF(SIZE) == 3
#define MAX_SPAN (SPAN + 2)
#elif SELF(SIZE) == 5
#define MAX_SPAN (SPAN + 4)
#elif SELF(SIZE) == 7
#define MAX_SPAN (SPAN + 6)
#elif SELF(RULE) == RULE_MEDIAN
#define MAX_SPAN 8
#elif SELF(RULE) == RULE_WEIGHTED || (SELF(RULE) >= RULE_LEAST && SELF(SEPARABLE))
#define MAX_SPAN (SPAN + (WIDEST_PIXEL <= (HAS_MANY_REGISTERS ? 4 : 1) ? 16 : 8))
#endif

/* A filter's window. The twin is in src/ops/window.c. Windows of SELF(SIZE) 0 have their size at
   run time and their weights in the table. Separable weights are those across, then those down. */
typedef struct {
    pixel_bits value;
    int width, height, border;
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

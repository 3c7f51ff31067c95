#include "ops/statistics/sum.cl"

typedef struct {
    int band_rows, bands;
} params_t;

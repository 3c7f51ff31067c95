/* Turns a shape into the table of runs that cl/ops/filter/runs.cl describes. */
#ifndef CLIMG_OPS_RUNS_H
#define CLIMG_OPS_RUNS_H

#include <climg/types.h>

#include <stdbool.h>

/* `height` rows of `width` bytes, which are not 0 inside. */
typedef struct shape_cells {
    const uint8_t *inside;
    int width, height;
    bool is_mirrored; /* through its anchor, so that the bytes count from the last */
} shape_cells;

typedef struct run_table {
    int32_t *numbers; /* for the caller to free */
    size_t length;
    int pieces, runs;
} run_table;

/* Cuts the shape into pieces of at most this size, and leaves out the empty ones. */
climg_status run_table_of(shape_cells shape, int piece_width, int piece_height, run_table *out);

#endif

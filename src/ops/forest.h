/* What labels and Canny's hysteresis share: union-find over a mask, in a fixed number of passes
   through one workspace. cl/ops/regions/forest.cl says what that holds. */
#ifndef CLIMG_OPS_FOREST_H
#define CLIMG_OPS_FOREST_H

#include "ops/checks.h"

/* The twin is in cl/ops/regions/params.cl. */
typedef struct forest_params {
    cl_int width, height, words, strips, is_tall, row_shift;
    cl_int pixels_at, seeds_at, counts_at, tile_words, tile_strips;
    cl_int has_seeds, low, high, capacity;
} forest_params;

typedef struct forest {
    climg_image workspace; /* virtual; the caller discards it, unless forest_start fails */
    forest_params params;
    bool on_gpu;
    bool has_small_tiles; /* work-items must be short, as on llvmpipe */
} forest;

/* Strips `are_tall` for a connectivity of 8. */
climg_status forest_start(forest *self, const climg_image *src, bool are_tall, bool has_seeds);

/* Runs `fill`, which stores the bits of the mask and its seeds, and then joins what touches. */
climg_status forest_grow(forest *self, node_spec fill);

/* A use of a stage that reads the workspace, with the shape for the context's skeleton. */
node_spec forest_reader(const forest *self, const stage *reader, climg_work_shape on_gpu,
                        climg_work_shape on_cpu);

/* Runs a FOREST_PASS over a grid. */
climg_status forest_pass(forest *self, const stage *pass, int across, int down,
                         climg_work_shape on_gpu, climg_work_shape on_cpu);

#define FOREST_STAGE(stage_name, stage_kind, gpu_walker, cpu_walker)                               \
    .name = (stage_name), .kind = (stage_kind), .file = "ops/regions/params.cl",                   \
    .gpu = { .file = (gpu_walker) }, .cpu = { .file = (cpu_walker) }

#define FOREST_PASS(stage_name, walker)                                                            \
    {                                                                                              \
        FOREST_STAGE(stage_name, STAGE_TERMINAL, walker, walker), .carries_on = true               \
    }

#endif

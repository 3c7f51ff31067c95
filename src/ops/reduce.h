/* What statistics share. A terminal walker folds the source into a small grid of cells, and the
   host, or another kernel, finishes. cl/ops/statistics/reduce.cl has the device's side. */
#ifndef CLIMG_OPS_REDUCE_H
#define CLIMG_OPS_REDUCE_H

#include "ops/checks.h"
#include "runtime/landing.h"

#include <math.h>

/* The order of a float sum. Changing one of these changes its last bits. */
enum { TILE_WIDTH = 256, TILE_HEIGHT = 32, ROW_STRANDS = 64, COLUMN_BANDS = 32, LEAST_BAND = 16 };

/* Items hold rows, rows hold places, and a place holds a cell for each channel. */
typedef struct cell_grid {
    size_t cell_bytes; /* a multiple of 4 */
    int channels, across, down;
    int tile_width, tile_height; /* the pixels behind a place, after reduce_tiles */
    int items;                   /* those that were computed, once the grid is read */
    landing cells;               /* until grid_release */
} cell_grid;

/* The twin of a float source's `wide` in cl/ops/statistics/wide.cl. */
typedef struct float_pair {
    cl_float rounded, lost;
} float_pair;

#define TOTALS_ON_CPU "ops/statistics/cpu/tile_totals.cl"
#define TILE_REDUCTION(stage_name, stage_file, cpu_walker)                                         \
    {                                                                                              \
        .name = (stage_name), .kind = STAGE_TERMINAL, .file = (stage_file),                        \
        .options = { "HAS_MASK", "IS_ORDERED", "LANES_ACROSS", "LANES_DOWN" },                     \
        .gpu = { .file = "ops/statistics/gpu/tile_totals.cl" }, .cpu = { .file = (cpu_walker) },   \
        .shape = SHAPE_REDUCE                                                                      \
    }

/* What to fold tiles into. */
typedef struct reduction {
    stage stage; /* a TILE_REDUCTION */
    size_t (*cell_bytes)(climg_type type);
    bool adds;       /* so floats get the fixed order */
    bool reads_mask; /* the others get zeros outside a mask */
} reduction;

extern const reduction reduction_sum, reduction_nonzero, reduction_moments, reduction_extrema;

/* Checks src and any mask, and that an array of `length` holds `each` results for every channel of
   every item. */
climg_status require_room(const climg_image *src, const climg_image *mask, const char *name,
                          const void *array, size_t length, int each);

/* Checks the operands of a statistic that stays on the device, as `width` x 1 pixels. */
climg_status require_measurable(const climg_image *src, const climg_image *mask,
                                const climg_image *dst, int width);

/* For an operation that counts pixels in 31 bits. */
climg_status require_countable(const climg_image *src);

/* Under a mask, *src becomes `room`: a virtual image with zeros for the pixels that are left out.
   The caller discards room even after a failure. */
climg_status zero_outside(const climg_image *mask, const climg_image **src, climg_image *room);

/* Either may have one item that serves for all of the other's. */
static inline int item_count(const climg_image *src, const climg_image *mask)
{
    return mask && mask->desc.count > src->desc.count ? mask->desc.count : src->desc.count;
}

/* The context's shape for reductions, with a span that suits src's pixels. */
climg_status reduce_shape(const climg_image *src, climg_work_shape *out);

/* A CPU skeleton's tiles are this small where work-items must be short, as on llvmpipe. */
static inline bool has_small_tiles(climg_work_shape shape)
{
    return shape.span < TILE_WIDTH;
}

/* Runs a walker that fills a grid of the given size, and reads it. */
climg_status reduce_into(const node_spec *spec, cell_grid *grid);
void grid_release(cell_grid *grid);

/* The same for tiles. mask may be NULL. */
climg_status reduce_tiles(const climg_image *src, const climg_image *mask, const reduction *how,
                          cell_grid *out);

/* These two leave the cells in a virtual image instead, with a row for each of the grid's. The
   caller discards it even after a failure. */
climg_status reduce_to_image(const node_spec *spec, cell_grid *grid, climg_image *cells);
climg_status reduce_tiles_to_image(const climg_image *src, const climg_image *mask,
                                   const reduction *how, cell_grid *grid, climg_image *cells);

/* A result's total over all places. A cell holds one or more sums, and `term` picks one. Integers
   wrap around at 2^64. */
uint64_t whole_total(const cell_grid *grid, int result, size_t term);
double real_total(const cell_grid *grid, int result, size_t term);

static inline int divide_up(int length, int part)
{
    return (length + part - 1) / part;
}

static inline size_t grid_places(const cell_grid *grid)
{
    return (size_t)grid->across * (size_t)grid->down;
}

/* Results count through the channels of each item. This is the index of one of a result's cells. */
static inline size_t cell_index(const cell_grid *grid, int result, size_t place)
{
    const size_t item = (size_t)(result / grid->channels);
    return (item * grid_places(grid) + place) * (size_t)grid->channels +
           (size_t)(result % grid->channels);
}

/* The size of a total in cl/ops/statistics/sum.cl. */
static inline size_t sum_bytes(climg_type type)
{
    return type == CLIMG_U8 ? sizeof(cl_int) : sizeof(cl_long);
}

static inline double pair_value(float_pair pair)
{
    return (double)pair.rounded + (isfinite(pair.lost) ? (double)pair.lost : -0.0);
}

#endif

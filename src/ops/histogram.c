#include "ops/reduce.h"

#include <climg/statistics.h>

#include <math.h>
#include <string.h>

#define HISTOGRAM_WALKER                                                                           \
    .name = "histogram", .kind = STAGE_TERMINAL, .file = "ops/statistics/histogram.cl",            \
    .shape = SHAPE_REDUCE

/* Tiles share a layer, and add to it atomically. A native CPU does better with one for each band.
 */
static const stage stage_shared_layers = {
    HISTOGRAM_WALKER, .gpu = { .file = "ops/statistics/gpu/histogram.cl" },
    .cpu = { .file = "ops/statistics/cpu/histogram_shared.cl" }
};
static const stage stage_own_layers = { HISTOGRAM_WALKER,
                                        .cpu = { .file = "ops/statistics/cpu/histogram.cl" } };

enum {
    BYTE_VALUES = 256,
    TALLEST_TILE = 2048, /* which 32 bits can count at any width */
    LAYERS_PER_UNIT = 4,
    PIXELS_PER_SLOT = 16 /* below this, another layer costs more than it gains */
};

/* Within these, the kernel's estimate of a bin neither overflows nor meets a denormal. */
#define FARTHEST_EDGE 1e37
#define NARROWEST_RANGE 1e-30

typedef struct binning {
    double low, high;
    int64_t bins;
} binning;

/* The twin is in cl/ops/statistics/histogram.cl. */
typedef struct histogram_params {
    cl_int layer_rows, slots;
    cl_float first_edge, scale, offset;
    cl_int unused;
} histogram_params;

static double edge_of(const binning *self, int64_t bin)
{
    if (bin == self->bins)
        return self->high;
    return self->low + (self->high - self->low) * (double)bin / (double)self->bins;
}

/* A sample reaches this float exactly when it reaches the edge. */
static cl_float rounded_up(double edge)
{
    const float nearest = (float)edge;
    return (double)nearest < edge ? nextafterf(nearest, INFINITY) : nearest;
}

static void fill_edges(const void *key, void *table)
{
    const binning *self = key;
    for (int64_t bin = 0; bin <= self->bins; bin++)
        ((cl_float *)table)[bin] = rounded_up(edge_of(self, bin));
}

static histogram_params params_for(const binning *self, climg_type type)
{
    const double bins = (double)self->bins, scale = bins / (self->high - self->low);
    const cl_float first_edge = rounded_up(self->low);
    const double skipped = fmin(((double)first_edge - self->low) * scale, bins);
    return (histogram_params){ .slots = type == CLIMG_U8 ? BYTE_VALUES : (cl_int)self->bins + 2,
                               .first_edge = first_edge,
                               .scale = (cl_float)scale,
                               .offset = (cl_float)(skipped + 0.5) };
}

/* A shared layer reaches as far as 32 bits allow. */
static int layer_rows(const climg_image *src, int slots, bool is_shared)
{
    const climg_desc desc = src->desc;
    const uint32_t most_tiles = UINT32_MAX / TALLEST_TILE / (uint32_t)desc.width;
    const int most = TALLEST_TILE * (int)fmin(most_tiles, divide_up(desc.height, TALLEST_TILE));
    if (is_shared)
        return most;
    const int layers = divide_up(LAYERS_PER_UNIT * src->context->info.compute_units, desc.count);
    const int worthwhile = divide_up(PIXELS_PER_SLOT * slots, desc.width);
    return (int)fmin(most, fmax(worthwhile, divide_up(desc.height, layers)));
}

static void add_byte_slots(const binning *self, const cl_uint *slots, uint64_t *counts)
{
    int64_t bin = 0;
    double next_edge = edge_of(self, 1);
    for (int v = 0; v < BYTE_VALUES && v < self->high; v++) {
        while (v >= next_edge)
            next_edge = edge_of(self, ++bin + 1);
        if (v >= self->low)
            counts[bin] += slots[v];
    }
}

static void add_layers(const cell_grid *grid, const binning *self, climg_type type,
                       uint64_t *counts)
{
    const size_t bins = (size_t)self->bins, slot_count = grid->cell_bytes / sizeof(cl_uint);
    for (int i = 0; i < grid->items * grid->channels; i++, counts += bins) {
        memset(counts, 0, bins * sizeof *counts);
        for (size_t layer = 0; layer < grid_places(grid); layer++) {
            const cl_uint *slots =
                (const cl_uint *)grid->cells.memory + cell_index(grid, i, layer) * slot_count;
            if (type == CLIMG_U8)
                add_byte_slots(self, slots, counts);
            else
                for (size_t bin = 0; bin < bins; bin++)
                    counts[bin] += slots[bin + 1];
        }
    }
}

static climg_status count_slots(const climg_image *src, const binning *self, cell_grid *out)
{
    const climg_desc desc = src->desc;
    climg_work_shape shape;
    TRY(reduce_shape(src, &shape));
    const bool is_shared = src->context->skeleton == CLIMG_SKELETON_GPU || has_small_tiles(shape);
    const int most_rows = is_shared ? TALLEST_TILE / shape.group_height : 1;
    shape.rows = shape.rows < most_rows ? shape.rows : most_rows;

    histogram_params params = params_for(self, desc.type);
    params.layer_rows = layer_rows(src, params.slots, is_shared);
    *out = (cell_grid){ .cell_bytes = (size_t)params.slots * sizeof(cl_uint),
                        .across = 1,
                        .down = divide_up(desc.height, params.layer_rows) };
    node_spec spec = { .stage = is_shared ? &stage_shared_layers : &stage_own_layers,
                       .inputs = { src },
                       WITH_PARAMS(params),
                       .shape = shape,
                       .walk_width = is_shared ? desc.width : 1,
                       .walk_height = is_shared ? desc.height : out->down,
                       .starts_from_zeros = is_shared };
    if (desc.type != CLIMG_U8)
        spec.table = (table_spec){ (size_t)(self->bins + 1) * sizeof(cl_float), self, sizeof *self,
                                   fill_edges };
    return reduce_into(&spec, out);
}

climg_status climg_histogram(const climg_image *src, uint64_t *counts, size_t length, int bins,
                             double low, double high)
{
    BEGIN_CALL();
    REQUIRE(bins >= 1 && bins <= CLIMG_MAX_BINS, "bins is %d, but must be from 1 to %d", bins,
            CLIMG_MAX_BINS);
    REQUIRE(fabs(low) <= FARTHEST_EDGE && fabs(high) <= FARTHEST_EDGE,
            "low is %g and high is %g, but both must be from %g to %g", low, high, -FARTHEST_EDGE,
            FARTHEST_EDGE);
    REQUIRE(high - low >= NARROWEST_RANGE,
            "low is %g and high is %g, but high must be greater, by at least %g", low, high,
            NARROWEST_RANGE);
    TRY(require_room(src, "counts", counts, length, bins));

    const binning self = { low, high, bins };
    cell_grid grid;
    TRY(count_slots(src, &self, &grid));
    add_layers(&grid, &self, src->desc.type, counts);
    grid_release(&grid);
    return CLIMG_OK;
}

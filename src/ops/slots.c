#include "ops/slots.h"

#include <math.h>
#include <stdlib.h>

#define HISTOGRAM_WALKER                                                                           \
    .name = "histogram", .kind = STAGE_TERMINAL, .file = "ops/statistics/histogram.cl",            \
    .options = { "HAS_MASK", "SLOTTING" }, .shape = SHAPE_REDUCE

/* Tiles share a layer, and add to it atomically. A native CPU does better with one for each band.
 */
static const stage stage_shared_layers = {
    HISTOGRAM_WALKER, .gpu = { .file = "ops/statistics/gpu/histogram.cl" },
    .cpu = { .file = "ops/statistics/cpu/histogram_shared.cl" }
};
static const stage stage_own_layers = { HISTOGRAM_WALKER,
                                        .cpu = { .file = "ops/statistics/cpu/histogram.cl" } };

enum {
    TALLEST_TILE = 2048, /* which 32 bits can count at any width */
    LAYERS_PER_UNIT = 4,
    PIXELS_PER_SLOT = 16 /* below this, another layer costs more than it gains */
};

/* The twin is in cl/ops/statistics/slotting.cl. */
typedef enum slotting { BY_LEVEL, BY_ESTIMATE, BY_SEARCH } slotting;

/* The twin is in cl/ops/statistics/histogram.cl. */
typedef struct histogram_params {
    cl_int layer_rows, slots;
    cl_float first_edge, scale, offset;
    cl_int unused;
} histogram_params;

double edge_of(const binning *self, int64_t bin)
{
    if (self->edges)
        return self->edges[bin];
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

/* The same for s32, whose levels no float tells apart. */
static void fill_whole_edges(const void *key, void *table)
{
    const binning *self = key;
    for (int64_t bin = 0; bin <= self->bins; bin++)
        ((cl_long *)table)[bin] = (cl_long)ceil(fmin(fmax(edge_of(self, bin), -0x1p32), 0x1p32));
}

static slotting slotting_of(const binning *self, climg_type type)
{
    if (!self || type == CLIMG_U8)
        return BY_LEVEL;
    return self->edges || type == CLIMG_S32 ? BY_SEARCH : BY_ESTIMATE;
}

static histogram_params params_for(const binning *self, climg_type type)
{
    if (slotting_of(self, type) == BY_LEVEL)
        return (histogram_params){ .slots = (cl_int)type_of(type)->highest + 1 };
    if (slotting_of(self, type) == BY_SEARCH)
        return (histogram_params){ .slots = (cl_int)self->bins + 2 };
    const double bins = (double)self->bins, scale = bins / (self->high - self->low);
    const cl_float first_edge = rounded_up(self->low);
    const double skipped = fmin(((double)first_edge - self->low) * scale, bins);
    return (histogram_params){ .slots = (cl_int)self->bins + 2,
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

/* The caller's edges may change behind their pointer, so they cannot be a table's key. *filled
   becomes memory that the caller frees. */
static climg_status make_table(const binning *self, climg_type type, table_spec *out, void **filled)
{
    const bool is_whole = type == CLIMG_S32;
    const size_t size = (size_t)(self->bins + 1) * (is_whole ? sizeof(cl_long) : sizeof(cl_float));
    *out = (table_spec){ size, self, sizeof *self, is_whole ? fill_whole_edges : fill_edges };
    if (!self->edges)
        return CLIMG_OK;
    *filled = malloc(size);
    if (!*filled)
        return FAIL_NO_MEMORY();
    out->fill(self, *filled);
    *out = table_of_bytes(*filled, size);
    return CLIMG_OK;
}

/* The layers go to *image, or if that is NULL to the host. */
static climg_status count(const climg_image *src, const climg_image *mask, const binning *self,
                          cell_grid *out, climg_image *image)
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
                       .inputs = { src, mask },
                       .options = { mask != NULL, (int)slotting_of(self, desc.type) },
                       WITH_PARAMS(params),
                       .shape = shape,
                       .walk_width = is_shared ? desc.width : 1,
                       .walk_height = is_shared ? desc.height : out->down,
                       .starts_from_zeros = is_shared };
    void *filled = NULL;
    if (slotting_of(self, desc.type) != BY_LEVEL)
        TRY(make_table(self, desc.type, &spec.table, &filled));
    const climg_status status =
        image ? reduce_to_image(&spec, out, image) : reduce_into(&spec, out);
    free(filled);
    return status;
}

climg_status count_slots(const climg_image *src, const climg_image *mask, const binning *bins,
                         cell_grid *out)
{
    return count(src, mask, bins, out, NULL);
}

climg_status count_slots_to_image(const climg_image *src, const climg_image *mask,
                                  const binning *bins, slot_layers *out)
{
    cell_grid grid;
    *out = (slot_layers){ 0 };
    TRY(count(src, mask, bins, &grid, &out->image));
    out->params.slots = (cl_int)(grid.cell_bytes / sizeof(cl_uint));
    out->params.layers = grid.down;
    return CLIMG_OK;
}

/* Checks bins, and gathers slots into them. */
#include "ops/slots.h"

#include <climg/statistics.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

ASSERT_NO_TAIL_PADDING(climg_histogram_params, edges);

static const stage stage_bins = { .name = "gather bins",
                                  .kind = STAGE_GATHER,
                                  .file = "ops/statistics/layers.cl",
                                  .sample = "ops/statistics/finish/bins.cl",
                                  .shape = SHAPE_WARP };

/* Within these, the kernel's estimate of a bin neither overflows nor meets a denormal. */
#define FARTHEST_EDGE 1e37
#define NARROWEST_RANGE 1e-30

static climg_status check_edges(const climg_histogram_params *own)
{
    REQUIRE(own->low == 0 && own->high == 0,
            "low is %g and high is %g, but with edges both must be left at 0", own->low, own->high);
    for (int i = 0; i < own->bins; i++)
        REQUIRE(own->edges[i] < own->edges[i + 1],
                "edges[%d] is %g and edges[%d] is %g, but each edge must be above the one before",
                i, own->edges[i], i + 1, own->edges[i + 1]);
    return CLIMG_OK;
}

static climg_status read_bins(const climg_histogram_params *params, binning *out)
{
    REQUIRE_NOT_NULL(params);
    climg_histogram_params own;
    TRY(READ_PARAMS(&own, params));
    const double low = own.low, high = own.high;
    *out = (binning){ low, high, own.bins, own.edges };
    REQUIRE(own.bins >= 1 && own.bins <= CLIMG_MAX_BINS, "bins is %d, but must be from 1 to %d",
            own.bins, CLIMG_MAX_BINS);
    if (own.edges)
        return check_edges(&own);
    REQUIRE(fabs(low) <= FARTHEST_EDGE && fabs(high) <= FARTHEST_EDGE,
            "low is %g and high is %g, but both must be from %g to %g", low, high, -FARTHEST_EDGE,
            FARTHEST_EDGE);
    REQUIRE(high - low >= NARROWEST_RANGE,
            "low is %g and high is %g, but high must be greater, by at least %g", low, high,
            NARROWEST_RANGE);
    return CLIMG_OK;
}

/* Bin i has the slots from the first of bin i up to the first of bin i + 1. */
static cl_int first_slot(const binning *self, climg_type type, int64_t bin)
{
    if (type != CLIMG_U8)
        return (cl_int)bin + 1;
    return (cl_int)ceil(fmin(fmax(edge_of(self, bin), 0), UINT8_MAX + 1));
}

/* NULL if there is no memory. */
static cl_int *new_first_slots(const binning *self, climg_type type)
{
    cl_int *starts = calloc((size_t)self->bins + 1, sizeof *starts);
    for (int64_t bin = 0; starts && bin <= self->bins; bin++)
        starts[bin] = first_slot(self, type, bin);
    return starts;
}

static void add_layers(const cell_grid *grid, const cl_int *starts, size_t bins, uint64_t *counts)
{
    const size_t slot_count = grid->cell_bytes / sizeof(cl_uint);
    for (int i = 0; i < grid->items * grid->channels; i++, counts += bins) {
        memset(counts, 0, bins * sizeof *counts);
        for (size_t layer = 0; layer < grid_places(grid); layer++) {
            const cl_uint *slots =
                (const cl_uint *)grid->cells.memory + cell_index(grid, i, layer) * slot_count;
            for (size_t bin = 0; bin < bins; bin++)
                for (cl_int slot = starts[bin]; slot < starts[bin + 1]; slot++)
                    counts[bin] += slots[slot];
        }
    }
}

static climg_status histogram(const climg_image *src, const climg_image *mask, uint64_t *counts,
                              size_t length, const climg_histogram_params *params)
{
    binning self;
    TRY(read_bins(params, &self));
    TRY(require_room(src, mask, "counts", counts, length, (int)self.bins));
    cell_grid grid;
    TRY(count_slots(src, mask, &self, &grid));
    cl_int *starts = new_first_slots(&self, src->desc.type);
    const climg_status status = starts ? CLIMG_OK : FAIL_NO_MEMORY();
    if (starts)
        add_layers(&grid, starts, (size_t)self.bins, counts);
    free(starts);
    grid_release(&grid);
    return status;
}

climg_status climg_histogram(const climg_image *src, uint64_t *counts, size_t length, int bins,
                             double low, double high)
{
    BEGIN_CALL();
    return histogram(src, NULL, counts, length,
                     CLIMG_WITH(climg_histogram_params, .bins = bins, .low = low, .high = high));
}

climg_status climg_histogram_masked(const climg_image *src, const climg_image *mask,
                                    uint64_t *counts, size_t length,
                                    const climg_histogram_params *params)
{
    BEGIN_CALL();
    return histogram(src, mask, counts, length, params);
}

climg_status climg_measure_histogram(const climg_image *src, const climg_image *mask,
                                     climg_image *dst, const climg_histogram_params *params)
{
    BEGIN_CALL();
    binning self;
    TRY(read_bins(params, &self));
    TRY(require_measurable(src, mask, dst, (int)self.bins));
    cl_int *starts = new_first_slots(&self, src->desc.type);
    if (!starts)
        return FAIL_NO_MEMORY();
    slot_layers layers;
    climg_status status = count_slots_to_image(src, mask, &self, &layers);
    const node_spec spec = { .stage = &stage_bins,
                             .inputs = { &layers.image },
                             WITH_PARAMS(layers.params),
                             .table =
                                 table_of_bytes(starts, (size_t)(self.bins + 1) * sizeof *starts) };
    if (status == CLIMG_OK)
        status = fuse_apply(dst, &spec);
    temporary_discard(&layers.image);
    free(starts);
    return status;
}

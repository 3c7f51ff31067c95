/* Connected components: the forest's roots are numbered, and then painted or measured. */
#include "ops/forest.h"
#include "ops/reduce.h"

#include <climg/regions.h>

ASSERT_NO_TAIL_PADDING(climg_label_params, connectivity);

static const stage stage_pack = {
    FOREST_STAGE("pack mask", STAGE_TERMINAL, "ops/regions/gpu/pack.cl", "ops/regions/cpu/pack.cl"),
    .shape = SHAPE_REDUCE
};
static const stage stage_ranks = FOREST_PASS("number along rows", "ops/regions/ranks.cl");
static const stage stage_totals = FOREST_PASS("number down rows", "ops/regions/totals.cl");
static const stage stage_label = { FOREST_STAGE("label", STAGE_GATHER, "ops/regions/gpu/label.cl",
                                                "ops/regions/cpu/label.cl"),
                                   .sample = "ops/regions/label.cl", .shape = SHAPE_RESIZE };
static const stage stage_measure = { FOREST_STAGE("measure components", STAGE_TERMINAL,
                                                  "ops/regions/gpu/measure.cl",
                                                  "ops/regions/cpu/measure.cl") };

/* The twin is in cl/ops/regions/tally.cl. */
typedef struct component_record {
    cl_uint area, low_x, low_y, inverted_left, inverted_top, right, bottom, high_x, high_y;
} component_record;

static climg_status start(forest *self, const climg_image *src, const climg_label_params *params)
{
    climg_label_params own;
    TRY(READ_PARAMS(&own, params));
    REQUIRE(own.connectivity == 0 || own.connectivity == 4 || own.connectivity == 8,
            "connectivity is %lld, but must be 4 or 8", (long long)own.connectivity);
    if (src->desc.layout != CLIMG_GRAY || src->desc.type != CLIMG_U8)
        return FAIL(
            CLIMG_ERROR_UNSUPPORTED,
            "src is %s, but must be a gray u8 mask; climg_compare makes one of a gray image",
            desc_name(src->desc).chars);
    return forest_start(self, src, own.connectivity != 4, false);
}

static climg_status number_components(forest *self, const climg_image *src)
{
    /* A fused source may load wider pixels, and several of them. */
    const climg_work_shape spans = src->kind == IMAGE_STORED ? (climg_work_shape){ 16, 4, 32, 2 }
                                                             : (climg_work_shape){ 8, 2, 32, 2 };
    TRY(forest_grow(self, (node_spec){ .stage = &stage_pack,
                                       .inputs = { src },
                                       .shape = self->on_gpu ? spans : (climg_work_shape){ 0 } }));
    TRY(forest_pass(self, &stage_ranks, 1, self->params.strips, (climg_work_shape){ 1, 1, 64, 1 },
                    (climg_work_shape){ 1, self->has_small_tiles ? 1 : 32, 1, 1 }));
    return forest_pass(self, &stage_totals, 1, 1, (climg_work_shape){ 1, 1, 256, 1 },
                       (climg_work_shape){ 1, 1, 1, 1 });
}

climg_status climg_label(const climg_image *src, climg_image *dst, const climg_label_params *params)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SIZE);
    if (dst->desc.layout != CLIMG_GRAY || dst->desc.type != CLIMG_S32)
        return FAIL(CLIMG_ERROR_UNSUPPORTED, "dst is %s, but labels are gray s32",
                    desc_name(dst->desc).chars);
    forest trees;
    TRY(start(&trees, src, params));
    const node_spec paint = forest_reader(&trees, &stage_label, (climg_work_shape){ 4, 2, 64, 2 },
                                          (climg_work_shape){ 0 });
    climg_status status = number_components(&trees, src);
    if (status == CLIMG_OK)
        status = fuse_apply(dst, &paint);
    temporary_discard(&trees.workspace);
    return status;
}

/* Sums stay below 2^50, so each centre is rounded once. */
static climg_component component_of(const component_record *record)
{
    const int left = (int)~record->inverted_left, top = (int)~record->inverted_top;
    return (climg_component){
        record->area,
        { left, top, (int)record->right + 1 - left, (int)record->bottom + 1 - top },
        (double)((uint64_t)record->high_x << 32 | record->low_x) / record->area,
        (double)((uint64_t)record->high_y << 32 | record->low_y) / record->area,
    };
}

static climg_status measure(const forest *self, climg_component *components, size_t capacity,
                            size_t *counts)
{
    /* Within these tiles, sums of coordinates fit in 32 bits. */
    const climg_work_shape tile = self->has_small_tiles ? (climg_work_shape){ 2, 4, 1, 1 }
                                                        : (climg_work_shape){ 64, 32, 1, 1 };
    node_spec spec = forest_reader(self, &stage_measure, (climg_work_shape){ 1, 1, 8, 32 }, tile);
    spec.walk_width = self->params.words;
    spec.walk_height = self->params.strips;
    spec.starts_from_zeros = true;
    cell_grid grid = { .cell_bytes = sizeof(component_record),
                       .across = 1 + self->params.capacity,
                       .down = 1 };
    TRY(reduce_into(&spec, &grid));
    const component_record *records = grid.cells.memory;
    for (int item = 0; item < grid.items; item++, records += grid.across) {
        counts[item] = records[0].area;
        for (size_t i = 0; i < counts[item] && i < capacity; i++)
            components[(size_t)item * capacity + i] = component_of(&records[1 + i]);
    }
    grid_release(&grid);
    return CLIMG_OK;
}

climg_status climg_components(const climg_image *src, climg_component *components, size_t capacity,
                              size_t *counts, const climg_label_params *params)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, src, 0);
    REQUIRE_NOT_NULL(counts);
    REQUIRE(components || capacity == 0, "components is NULL, but capacity is %zu, not 0",
            capacity);
    REQUIRE(capacity <= CLIMG_MAX_COMPONENTS, "capacity is %zu, but must be at most %d", capacity,
            CLIMG_MAX_COMPONENTS);
    forest trees;
    TRY(start(&trees, src, params));
    /* The whole table comes back, so it is no longer than the mask could fill. */
    const int most = trees.params.is_tall ? divide_up(src->desc.width, 2) * trees.params.strips
                                          : divide_up(src->desc.width * src->desc.height, 2);
    trees.params.capacity = capacity < (size_t)most ? (int)capacity : most;
    climg_status status = number_components(&trees, src);
    if (status == CLIMG_OK)
        status = measure(&trees, components, capacity, counts);
    temporary_discard(&trees.workspace);
    return status;
}

/* Canny's edges: the gradient's peaks make a forest, in which the strong ones are seeds. */
#include "ops/forest.h"

#include <climg/regions.h>

#include <math.h>

ASSERT_NO_TAIL_PADDING(climg_canny_params, euclidean);

static const stage stage_peaks = {
    .name = "gradient peaks",
    .kind = STAGE_TERMINAL,
    .file = "ops/canny/params.cl",
    .options = { "IS_EUCLIDEAN" },
    .gpu = { .file = "ops/canny/gpu_peaks.cl" },
    .cpu = { .file = "ops/canny/cpu_peaks.cl" },
};
static const stage stage_spread = FOREST_PASS("spread seeds", "ops/canny/spread.cl");
static const stage stage_edges = { FOREST_STAGE("canny", STAGE_GATHER, "ops/canny/gpu_edges.cl",
                                                "ops/canny/cpu_edges.cl"),
                                   .sample = "ops/canny/edges.cl", .shape = SHAPE_POINTWISE };

/* A level as a slope of cl/ops/canny/gradient.cl. No gradient is steeper than the limit. */
static cl_int slope_of(double level, bool is_euclidean)
{
    const double limited = fmin(level, 8 * 255);
    return 4 * (cl_int)floor(is_euclidean ? limited * limited : limited);
}

static climg_status find_edges(forest *trees, const climg_image *src, climg_image *dst,
                               bool is_euclidean)
{
    const bool is_small = trees->has_small_tiles;
    const climg_work_shape columns = { 8, 8, 32, 2 };
    const climg_work_shape tile = { is_small ? 32 : 1024, is_small ? 2 : 64, 1, 1 };
    TRY(forest_grow(trees, (node_spec){ .stage = &stage_peaks,
                                        .inputs = { src },
                                        .options = { is_euclidean },
                                        .cost = 16,
                                        .shape = trees->on_gpu ? columns : tile }));
    TRY(forest_pass(trees, &stage_spread, trees->params.words, trees->params.strips,
                    (climg_work_shape){ 1, 1, 32, 4 },
                    (climg_work_shape){ is_small ? 2 : 256, is_small ? 2 : 32, 1, 1 }));
    const node_spec paint = forest_reader(trees, &stage_edges, (climg_work_shape){ 0, 2, 64, 2 },
                                          (climg_work_shape){ 0 });
    return fuse_apply(dst, &paint);
}

climg_status climg_canny(const climg_image *src, climg_image *dst, double low, double high,
                         const climg_canny_params *params)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SIZE);
    TRY(require_type("src", src, ONE_OF(CLIMG_U8)));
    if (dst->desc.layout != CLIMG_GRAY || dst->desc.type != CLIMG_U8)
        return FAIL(CLIMG_ERROR_UNSUPPORTED, "dst is %s, but edges are gray u8",
                    desc_name(dst->desc).chars);
    REQUIRE(low >= 0 && high >= 0, "low is %g and high is %g, but both must be 0 or more", low,
            high);
    climg_canny_params own;
    TRY(READ_PARAMS(&own, params));

    const bool is_euclidean = own.euclidean != 0;
    forest trees;
    TRY(forest_start(&trees, src, true, true));
    trees.params.low = slope_of(fmin(low, high), is_euclidean);
    trees.params.high = slope_of(fmax(low, high), is_euclidean);
    const climg_status status = find_edges(&trees, src, dst, is_euclidean);
    temporary_discard(&trees.workspace);
    return status;
}

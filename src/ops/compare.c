#include "ops/checks.h"

#include <climg/arithmetic.h>

#include <math.h>

static const stage stage_threshold = { .name = "threshold",
                                       .kind = STAGE_SAMPLE,
                                       .file = "ops/arithmetic/threshold.cl",
                                       .treats_alpha_apart = true };

static const stage stage_compare = { .name = "compare",
                                     .kind = STAGE_SAMPLE,
                                     .file = "ops/arithmetic/compare.cl" };

climg_status climg_threshold(const climg_image *src, climg_image *dst, double level, double value)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SHAPE);
    REQUIRE(!isnan(level), "level is NaN");
    const float nearest = (float)level;
    const struct {
        cl_int whole_level, is_below_all;
        cl_float level;
        cl_uint value;
    } params = { (cl_int)floor(fmin(fmax(level, INT32_MIN), INT32_MAX)), level < INT32_MIN,
                 (nearest > level) ? nextafterf(nearest, -INFINITY) : nearest,
                 sample_bits(value, dst->desc.type) };
    return fuse_apply(
        dst, &(node_spec){ .stage = &stage_threshold, .inputs = { src }, WITH_PARAMS(params) });
}

climg_status climg_compare(const climg_image *a, const climg_image *b, climg_image *dst,
                           climg_comparison comparison)
{
    /* The result where a is less, equal, greater, and where either is NaN. */
    static const cl_uchar results[][4] = {
        [CLIMG_COMPARE_LESS] = { 255, 0, 0, 0 },
        [CLIMG_COMPARE_LESS_EQUAL] = { 255, 255, 0, 0 },
        [CLIMG_COMPARE_EQUAL] = { 0, 255, 0, 0 },
        [CLIMG_COMPARE_NOT_EQUAL] = { 255, 0, 255, 255 },
        [CLIMG_COMPARE_GREATER] = { 0, 0, 255, 0 },
        [CLIMG_COMPARE_GREATER_EQUAL] = { 0, 255, 255, 0 },
    };
    BEGIN_CALL();
    REQUIRE_OPERAND(a, dst, SAME_SIZE | SAME_LAYOUT | OR_PIXEL);
    REQUIRE_OPERAND(b, dst, SAME_SIZE | SAME_LAYOUT | OR_GRAY | OR_PIXEL);
    TRY(require_same_type_or_f32("a", a, "b", b));
    TRY(require_type("dst", dst, ONE_OF(CLIMG_U8)));
    REQUIRE(comparison >= CLIMG_COMPARE_LESS && comparison <= CLIMG_COMPARE_GREATER,
            "comparison is %d, which is no climg_comparison", (int)comparison);
    return fuse_apply(dst, &(node_spec){ .stage = &stage_compare,
                                         .inputs = { a, b },
                                         WITH_PARAMS(results[comparison]) });
}

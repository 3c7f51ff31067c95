#include "ops/checks.h"

#include <climg/arithmetic.h>

static const stage stage_invert = { .name = "invert",
                                    .kind = STAGE_SAMPLE,
                                    .file = "ops/arithmetic/invert.cl",
                                    .treats_alpha_apart = true };

static const stage stage_not = { .name = "not",
                                 .kind = STAGE_SAMPLE,
                                 .file = "ops/arithmetic/not.cl" };

climg_status climg_invert(const climg_image *src, climg_image *dst)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SHAPE);
    return fuse_apply(dst, &(node_spec){ .stage = &stage_invert, .inputs = { src } });
}

climg_status climg_not(const climg_image *src, climg_image *dst)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SHAPE);
    TRY(require_type("dst", dst, INTEGER_TYPES));
    return fuse_apply(dst, &(node_spec){ .stage = &stage_not, .inputs = { src } });
}

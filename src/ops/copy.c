#include "ops/checks.h"

#include <climg/copy.h>

climg_status climg_copy(const climg_image *src, climg_image *dst)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SHAPE | OR_VIDEO | OR_PIXEL);
    return fuse_apply(dst, &(node_spec){ .stage = &stage_copy, .inputs = { src } });
}

climg_status climg_fill(climg_image *dst, climg_scalar value)
{
    BEGIN_CALL();
    REQUIRE_NOT_NULL(dst);
    const climg_image constant =
        temporary_constant(dst->context, dst->desc, scalar_on_levels(value, dst->desc.layout));
    return fuse_apply(dst, &(node_spec){ .stage = &stage_copy, .inputs = { &constant } });
}

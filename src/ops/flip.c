#include "ops/checks.h"

#include <climg/warp.h>

static const stage stage_flip = {
    .name = "flip",
    .kind = STAGE_GATHER,
    .file = "ops/flip/params.cl",
    .sample = "ops/flip/sample.cl",
    .gpu = { .file = "ops/flip/gpu.cl" },
    .cpu = { .file = "ops/flip/cpu.cl" },
    .shape = SHAPE_POINTWISE,
};

climg_status climg_flip(const climg_image *src, climg_image *dst, climg_axis axis)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SHAPE);
    REQUIRE(axis >= CLIMG_AXIS_X && axis <= CLIMG_AXIS_BOTH,
            "axis is %d, but must be CLIMG_AXIS_X, CLIMG_AXIS_Y or CLIMG_AXIS_BOTH", (int)axis);
    const struct {
        cl_int across, down;
    } mirrors = { axis != CLIMG_AXIS_Y, axis != CLIMG_AXIS_X };
    return fuse_apply(
        dst, &(node_spec){ .stage = &stage_flip, .inputs = { src }, WITH_PARAMS(mirrors) });
}

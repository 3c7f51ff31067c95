#include "ops/checks.h"
#include "ops/orient.h"

#include <climg/warp.h>

static const stage stage_flip = {
    .name = "flip",
    .kind = STAGE_GATHER,
    .file = "ops/flip/params.cl",
    .options = { "NUDGES" },
    .sample = "ops/flip/sample.cl",
    .gpu = { .file = "ops/flip/gpu.cl" },
    .cpu = { .file = "ops/flip/cpu.cl" },
    .shape = SHAPE_POINTWISE,
};

static const stage stage_nudged_flip = {
    .name = "flip chroma",
    .kind = STAGE_GATHER,
    .file = "ops/flip/params.cl",
    .options = { "NUDGES" },
    .cpu = { .file = "ops/flip/cpu.cl" },
    .shape = SHAPE_POINTWISE,
};

climg_status flip_and_nudge(const climg_image *src, climg_image *dst, orientation way,
                            int quarters_x, int quarters_y)
{
    const cl_int params[4] = { way.mirrors_x, way.mirrors_y, quarters_x, quarters_y };
    return fuse_apply(dst, &(node_spec){ .stage = &stage_nudged_flip,
                                         .inputs = { src },
                                         .options = { true },
                                         WITH_PARAMS(params) });
}

climg_status flip_pixels(const climg_image *src, climg_image *dst, orientation way)
{
    const struct {
        cl_int across, down;
    } mirrors = { way.mirrors_x, way.mirrors_y };
    return fuse_apply(
        dst, &(node_spec){ .stage = &stage_flip, .inputs = { src }, WITH_PARAMS(mirrors) });
}

static climg_status flip(const climg_image *src, climg_image *dst, climg_axis axis,
                         climg_siting siting)
{
    REQUIRE_OPERAND(src, dst, SAME_SHAPE | OR_VIDEO);
    REQUIRE(axis >= CLIMG_AXIS_X && axis <= CLIMG_AXIS_BOTH,
            "axis is %d, but must be CLIMG_AXIS_X, CLIMG_AXIS_Y or CLIMG_AXIS_BOTH", (int)axis);
    const orientation way = { .mirrors_x = axis != CLIMG_AXIS_Y,
                              .mirrors_y = axis != CLIMG_AXIS_X };
    return orient(src, dst, way, siting);
}

climg_status climg_flip(const climg_image *src, climg_image *dst, climg_axis axis)
{
    BEGIN_CALL();
    return flip(src, dst, axis, CLIMG_SITING_DEFAULT);
}

climg_status climg_flip_sited(const climg_image *src, climg_image *dst, climg_axis axis,
                              climg_siting siting)
{
    BEGIN_CALL();
    return flip(src, dst, axis, siting);
}

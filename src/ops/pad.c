#include "ops/pad.h"

#include "ops/checks.h"
#include "ops/planes.h"

#include <climg/copy.h>

#include <math.h>

ASSERT_NO_TAIL_PADDING(climg_border_params, value);

static const stage stage_margin = { .name = "pad",
                                    .kind = STAGE_PIXEL,
                                    .file = "ops/pad/margin.cl",
                                    .is_positional = true,
                                    .is_margin = true };

#define PAD_WALKER                                                                                 \
    .name = "pad", .kind = STAGE_GATHER, .file = "ops/pad/params.cl",                              \
    .sample = "ops/pad/sample.cl", .gpu = { .file = "ops/pad/gpu.cl" },                            \
    .cpu = { .file = "ops/pad/cpu.cl" }, .shape = SHAPE_POINTWISE

static const stage stage_pad = { PAD_WALKER };
static const stage stage_pad_constant = { PAD_WALKER, .margin = &stage_margin };

typedef struct padding {
    int left, top;
    climg_border_params border;
} padding;

static climg_status pad_plane(const climg_image *src, climg_image *dst, plane_role role,
                              const void *arguments)
{
    const padding *whole = arguments;
    climg_border_params own = plane_border(role, dst->desc.type, whole->border);
    const layout_info *layout = layout_of(role.layout);
    for (double *v = own.value.v; v < own.value.v + 2 && layout->bits == 10; v++)
        *v = ldexp(fmin(rint(ldexp(fmax(*v, 0), -layout->low_bits)), 1023), layout->low_bits);
    const struct {
        pixel_bits value;
        cl_int left, top, width, height, border, unused;
    } placed = { scalar_bits(own.value, dst->desc.layout, dst->desc.type),
                 whole->left >> role.shift_x,
                 whole->top >> role.shift_y,
                 src->desc.width,
                 src->desc.height,
                 (cl_int)own.border,
                 0 };
    const bool is_constant = own.border == CLIMG_BORDER_CONSTANT;
    return fuse_apply(dst, &(node_spec){ .stage = is_constant ? &stage_pad_constant : &stage_pad,
                                         .inputs = { src },
                                         WITH_PARAMS(placed),
                                         .left = placed.left,
                                         .top = placed.top });
}

climg_status climg_pad(const climg_image *src, climg_image *dst, int left, int top,
                       const climg_border_params *params)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_FORMAT | OR_VIDEO);
    padding own = { .left = left, .top = top };
    TRY(READ_PARAMS(&own.border, params));
    TRY(resolve_border(&own.border.border, CLIMG_BORDER_CONSTANT, false));
    const climg_desc from = src->desc, to = dst->desc;
    REQUIRE(left >= 0 && top >= 0 && left <= to.width - from.width &&
                top <= to.height - from.height,
            "the %dx%d src at left %d and top %d does not lie inside the %dx%d dst", from.width,
            from.height, left, top, to.width, to.height);
    const layout_info *layout = layout_of(to.layout);
    REQUIRE(left % (1 << layout->shift_x) == 0 && top % (1 << layout->shift_y) == 0,
            "left %d and top %d split a chroma sample of the %s image; make %s even", left, top,
            layout->name, layout->shift_y ? "both" : "left");
    return for_each_plane(src, dst, pad_plane, &own);
}

climg_status pad_with_zeros(const climg_image *src, climg_image *dst, int left, int top)
{
    const padding zeros = { left, top, { .border = CLIMG_BORDER_CONSTANT } };
    return for_each_plane(src, dst, pad_plane, &zeros);
}

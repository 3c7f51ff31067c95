#include "ops/arrange.h"
#include "ops/checks.h"
#include "ops/yuv.h"

ASSERT_NO_TAIL_PADDING(climg_color_params, range);

static const stage stage_gray = {
    .name = "gray", .kind = STAGE_PIXEL, .file = "ops/color/gray.cl", .options = { "RED" }
};

climg_status climg_convert_color(const climg_image *src, climg_image *dst,
                                 const climg_color_params *params)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SIZE | SAME_TYPE | OR_VIDEO);
    climg_color_params own;
    TRY(READ_PARAMS(&own, params));
    REQUIRE((unsigned)own.matrix <= CLIMG_MATRIX_BT2020,
            "matrix is %d, which is no climg_yuv_matrix", (int)own.matrix);
    REQUIRE((unsigned)own.range <= CLIMG_RANGE_FULL, "range is %d, which is no climg_yuv_range",
            (int)own.range);

    const layout_info *from = layout_of(src->desc.layout), *to = layout_of(dst->desc.layout);
    if (from->is_video != to->is_video)
        return from->is_video ? yuv_decode(src, dst, &own) : yuv_encode(src, dst, &own);
    if (from->channels > 1 && to->channels == 1)
        return fuse_apply(dst, &(node_spec){ .stage = &stage_gray,
                                             .inputs = { src },
                                             .options = { from->is_bgr ? 2 : 0 } });
    const node_spec spec = arrange_spec(src, dst->desc.layout);
    return fuse_apply(dst, &spec);
}

#include "ops/angle.h"

#include <climg/color.h>

ASSERT_NO_TAIL_PADDING(climg_hsv_params, turn);

static const stage stage_rgb_to_hsv = { .name = "rgb to hsv",
                                        .kind = STAGE_PIXEL,
                                        .file = "ops/color/rgb_to_hsv.cl",
                                        .options = { "RED" } };
static const stage stage_hsv_to_rgb = { .name = "hsv to rgb",
                                        .kind = STAGE_PIXEL,
                                        .file = "ops/color/hsv_to_rgb.cl",
                                        .options = { "RED" } };

static climg_status read_turn(const climg_image *src, const climg_image *dst,
                              const climg_hsv_params *params, double *turn)
{
    REQUIRE_OPERAND(src, dst, SAME_SIZE | SAME_TYPE);
    if (layout_of(src->desc.layout)->channels < 3 || layout_of(dst->desc.layout)->channels < 3)
        return FAIL(CLIMG_ERROR_UNSUPPORTED,
                    "src is %s and dst is %s, but both need three or four channels; "
                    "climg_convert_color gives them (the step `color to=rgb`)",
                    desc_name(src->desc).chars, desc_name(dst->desc).chars);
    TRY(require_type("src", src, ONE_OF(CLIMG_U8) | ONE_OF(CLIMG_U16) | FLOAT_TYPES));
    climg_hsv_params own;
    TRY(READ_PARAMS(&own, params));
    const double usual = src->desc.type == CLIMG_U8    ? 180
                         : src->desc.type == CLIMG_U16 ? 65536
                                                       : 360;
    *turn = own.turn == 0 ? usual : own.turn;
    return require_turn(*turn, "src", src);
}

static int place_of_red(const climg_image *colours)
{
    return layout_of(colours->desc.layout)->is_bgr ? 2 : 0;
}

climg_status climg_rgb_to_hsv(const climg_image *src, climg_image *dst,
                              const climg_hsv_params *params)
{
    BEGIN_CALL();
    double turn = 0;
    TRY(read_turn(src, dst, params, &turn));
    const cl_float hues[] = { (cl_float)turn, (cl_float)(turn / 6) };
    return fuse_apply(dst, &(node_spec){ .stage = &stage_rgb_to_hsv,
                                         .inputs = { src },
                                         .options = { place_of_red(src) },
                                         WITH_PARAMS(hues) });
}

climg_status climg_hsv_to_rgb(const climg_image *src, climg_image *dst,
                              const climg_hsv_params *params)
{
    BEGIN_CALL();
    double turn = 0;
    TRY(read_turn(src, dst, params, &turn));
    const cl_float inverse_turn = (cl_float)(1 / turn);
    return fuse_apply(dst, &(node_spec){ .stage = &stage_hsv_to_rgb,
                                         .inputs = { src },
                                         .options = { place_of_red(dst) },
                                         WITH_PARAMS(inverse_turn) });
}

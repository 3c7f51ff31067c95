#include "ops/yuv.h"

#include "fuse/apply.h"

#include <math.h>

enum { DECODE_ONE = 1 << 13, ENCODE_ONE = 1 << 15, NEUTRAL_CHROMA = 128 };

static const stage stage_yuv_to_rgb = { .name = "yuv to rgb",
                                        .kind = STAGE_PIXEL,
                                        .file = "ops/color/yuv_to_rgb.cl",
                                        .options = { "SWAP" } };
static const stage stage_yuv_to_gray = { .name = "yuv to gray",
                                         .kind = STAGE_PIXEL,
                                         .file = "ops/color/yuv_to_gray.cl" };
static const stage stage_rgb_to_yuv = { .name = "rgb to yuv",
                                        .kind = STAGE_PIXEL,
                                        .file = "ops/color/rgb_to_yuv.cl" };

typedef struct yuv_standard {
    double red, green, blue;       /* shares of luma */
    double luma_gain, chroma_gain; /* the part of 0 to 255 that each takes */
    int black;
} yuv_standard;

static yuv_standard standard_of(const climg_color_params *params)
{
    static const double shares[][2] = { [CLIMG_MATRIX_DEFAULT] = { 0.299, 0.114 },
                                        [CLIMG_MATRIX_BT601] = { 0.299, 0.114 },
                                        [CLIMG_MATRIX_BT709] = { 0.2126, 0.0722 },
                                        [CLIMG_MATRIX_BT2020] = { 0.2627, 0.0593 } };
    const double red = shares[params->matrix][0], blue = shares[params->matrix][1];
    if (params->range == CLIMG_RANGE_FULL)
        return (yuv_standard){ red, 1 - red - blue, blue, 1, 1, 0 };
    return (yuv_standard){ red, 1 - red - blue, blue, 219 / 255.0, 224 / 255.0, 16 };
}

static cl_short fixed(double weight, int one)
{
    return (cl_short)lround(weight * one);
}

climg_status yuv_decode(const climg_image *src, climg_image *dst, const climg_color_params *params)
{
    const yuv_standard s = standard_of(params);
    const cl_short luma = fixed(1 / s.luma_gain, DECODE_ONE);
    const cl_int luma_bias = DECODE_ONE / 2 - luma * s.black;
    if (dst->desc.layout == CLIMG_GRAY) {
        const cl_int gray[2] = { luma, luma_bias };
        return fuse_apply(
            dst, &(node_spec){ .stage = &stage_yuv_to_gray, .inputs = { src }, WITH_PARAMS(gray) });
    }

    const double red_v = 2 * (1 - s.red) / s.chroma_gain, blue_u = 2 * (1 - s.blue) / s.chroma_gain;
    struct {
        cl_int bias[3];
        cl_short luma, red_v, green_u, green_v, blue_u, unused;
    } rgb = { .luma = luma,
              .red_v = fixed(red_v, DECODE_ONE),
              .green_u = fixed(-blue_u * s.blue / s.green, DECODE_ONE),
              .green_v = fixed(-red_v * s.red / s.green, DECODE_ONE),
              .blue_u = fixed(blue_u, DECODE_ONE) };
    rgb.bias[0] = luma_bias - NEUTRAL_CHROMA * rgb.red_v;
    rgb.bias[1] = luma_bias - NEUTRAL_CHROMA * (rgb.green_u + rgb.green_v);
    rgb.bias[2] = luma_bias - NEUTRAL_CHROMA * rgb.blue_u;
    return fuse_apply(dst, &(node_spec){ .stage = &stage_yuv_to_rgb,
                                         .inputs = { src },
                                         .options = { layout_of(dst->desc.layout)->is_bgr },
                                         WITH_PARAMS(rgb) });
}

climg_status yuv_encode(const climg_image *src, climg_image *dst, const climg_color_params *params)
{
    const yuv_standard s = standard_of(params);
    const double half = s.chroma_gain / 2;
    /* Red's weight, blue's, and the sum of all three, which gray depends on. */
    const double rows[3][3] = { { s.red * s.luma_gain, s.blue * s.luma_gain, s.luma_gain },
                                { -half * s.red / (1 - s.blue), half, 0 },
                                { half, -half * s.blue / (1 - s.red), 0 } };
    const int red = layout_of(src->desc.layout)->is_bgr ? 2 : 0;
    struct {
        cl_int bias[3];
        cl_short weights[3][4];
    } yuv = { { 0 }, { { 0 } } };
    for (int c = 0; c < 3; c++) {
        cl_short *weights = yuv.weights[c];
        weights[red] = fixed(rows[c][0], ENCODE_ONE);
        weights[2 - red] = fixed(rows[c][1], ENCODE_ONE);
        weights[1] = (cl_short)(lround(rows[c][2] * ENCODE_ONE) - weights[0] - weights[2]);
        yuv.bias[c] = (c == 0 ? s.black : NEUTRAL_CHROMA) * ENCODE_ONE + ENCODE_ONE / 2;
    }
    return fuse_apply(
        dst, &(node_spec){ .stage = &stage_rgb_to_yuv, .inputs = { src }, WITH_PARAMS(yuv) });
}

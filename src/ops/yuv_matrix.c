#include "ops/yuv_matrix.h"

#include "base/format.h"

#include <string.h>

yuv_shares yuv_shares_of(climg_yuv_matrix matrix)
{
    const double red = matrix == CLIMG_MATRIX_BT709    ? 0.2126
                       : matrix == CLIMG_MATRIX_BT2020 ? 0.2627
                                                       : 0.299;
    const double blue = matrix == CLIMG_MATRIX_BT709    ? 0.0722
                        : matrix == CLIMG_MATRIX_BT2020 ? 0.0593
                                                        : 0.114;
    return (yuv_shares){ red, 1 - red - blue, blue };
}

int highest_level(climg_desc desc)
{
    const layout_info *layout = layout_of(desc.layout);
    return layout->is_video ? (1 << layout->bits) - 1 : (int)type_of(desc.type)->white;
}

/* Where each channel has its zero, and how many levels lie between black and white. */
typedef struct level_scale {
    double zero[3], span[3];
} level_scale;

static level_scale scale_of(climg_desc desc, const climg_color_params *params)
{
    const double top = highest_level(desc), unit = (top + 1) / 256;
    if (!layout_of(desc.layout)->is_video)
        return (level_scale){ { 0, 0, 0 }, { top, top, top } };
    if (params->range == CLIMG_RANGE_FULL || params->matrix == CLIMG_MATRIX_ANALOG)
        return (level_scale){ { 0, 128 * unit, 128 * unit }, { top, top, top } };
    return (level_scale){ { 16 * unit, 128 * unit, 128 * unit },
                          { 219 * unit, 224 * unit, 224 * unit } };
}

/* These two relate signals in which black is 0 and white is 1. */
static level_matrix decoding(climg_yuv_matrix matrix)
{
    if (matrix == CLIMG_MATRIX_ANALOG)
        return (
            level_matrix){ .weights = { { 1, 0, 1.140 }, { 1, -0.394, -0.581 }, { 1, 2.032, 0 } } };
    const yuv_shares s = yuv_shares_of(matrix);
    const double red_v = 2 * (1 - s.red), blue_u = 2 * (1 - s.blue);
    return (level_matrix){ .weights = { { 1, 0, red_v },
                                        { 1, -blue_u * s.blue / s.green, -red_v * s.red / s.green },
                                        { 1, blue_u, 0 } } };
}

static level_matrix encoding(climg_yuv_matrix matrix)
{
    const yuv_shares s = yuv_shares_of(matrix);
    const double u = matrix == CLIMG_MATRIX_ANALOG ? 0.492 : 0.5 / (1 - s.blue);
    const double v = matrix == CLIMG_MATRIX_ANALOG ? 0.877 : 0.5 / (1 - s.red);
    return (level_matrix){ .weights = { { s.red, s.green, s.blue },
                                        { -u * s.red, -u * s.green, u * (1 - s.blue) },
                                        { v * (1 - s.red), -v * s.green, -v * s.blue } } };
}

static level_matrix custom(const double *weights)
{
    level_matrix m = { .origin = { 0 } };
    for (size_t c = 0; c < 3; c++) {
        memcpy(m.weights[c], weights + 4 * c, sizeof m.weights[c]);
        m.base[c] = weights[4 * c + 3];
    }
    return m;
}

level_matrix yuv_matrix_between(climg_desc src, climg_desc dst, const climg_color_params *params)
{
    if (params->matrix == CLIMG_MATRIX_CUSTOM)
        return custom(params->weights);
    level_matrix m = { .weights = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
    if (!layout_of(src.layout)->is_video)
        m = encoding(params->matrix);
    else if (!layout_of(dst.layout)->is_video && dst.layout != CLIMG_GRAY)
        m = decoding(params->matrix);

    const level_scale from = scale_of(src, params), to = scale_of(dst, params);
    for (int c = 0; c < 3; c++) {
        m.origin[c] = from.zero[c];
        m.base[c] = to.zero[c];
        for (int k = 0; k < 3; k++)
            m.weights[c][k] *= to.span[c] / from.span[k];
    }
    return m;
}

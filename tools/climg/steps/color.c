#include "families.h"

static const choice matrix_choices[] = {
    { "601", CLIMG_MATRIX_BT601 },
    { "709", CLIMG_MATRIX_BT709 },
    { "2020", CLIMG_MATRIX_BT2020 },
    { 0 },
};

static const choice range_choices[] = {
    { "limited", CLIMG_RANGE_LIMITED },
    { "full", CLIMG_RANGE_FULL },
    { 0 },
};

static climg_status gray(step *s)
{
    return climg_convert_color(s->src, step_output_as(s, CLIMG_GRAY, s->desc.type), NULL);
}

static climg_status color(step *s)
{
    climg_color_params params = CLIMG_INIT(climg_color_params);
    params.matrix = (climg_yuv_matrix)step_int(s, "matrix");
    params.range = (climg_yuv_range)step_int(s, "range");
    const climg_layout layout = (climg_layout)step_int(s, "to");
    if (layout == CLIMG_GRAY && s->desc.layout < CLIMG_NV12 && params.matrix != CLIMG_MATRIX_BT601)
        return step_refuse(s, "gray has the weights of BT.601, and matrix is for video layouts");
    return climg_convert_color(s->src, step_output_as(s, layout, s->desc.type), &params);
}

static const step_type types[] = {
    {
        .name = "gray",
        .summary = "keep only the brightness",
        .example = "photo.jpg mono.png gray",
        .run = gray,
    },
    {
        .name = "color",
        .summary = "change the layout: channel order, alpha, planes or video",
        .example = "photo.jpg frame.yuv color to=nv12 matrix=709",
        .run = color,
        .options = {
            { "to", "the new layout", LAYOUT, .need = NEED_THIS },
            { "matrix", "the BT standard of the video side", CHOICE(matrix_choices),
              .preset = "601" },
            { "range", "the range of the video side", CHOICE(range_choices), .preset = "limited" },
        },
    },
};

const step_family color_steps = { "Colour", types, LENGTH_OF(types) };

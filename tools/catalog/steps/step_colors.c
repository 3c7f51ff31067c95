/* The options that give a colour: `value` in the image's own samples, or `color` for any image. */
#include "catalog/op.h"

const choice matrix_choices[] = {
    { "601", CLIMG_MATRIX_BT601 },
    { "709", CLIMG_MATRIX_BT709 },
    { "2020", CLIMG_MATRIX_BT2020 },
    { "analog", CLIMG_MATRIX_ANALOG },
    { 0 },
};

const choice range_choices[] = {
    { "limited", CLIMG_RANGE_LIMITED },
    { "full", CLIMG_RANGE_FULL },
    { 0 },
};

climg_color_params step_video(const step *s)
{
    climg_color_params params = CLIMG_INIT(climg_color_params);
    params.matrix = (climg_yuv_matrix)step_int(s, "matrix");
    const int usual = params.matrix == CLIMG_MATRIX_ANALOG ? CLIMG_RANGE_FULL : (int)s->tags->range;
    params.range = (climg_yuv_range)step_int_or(s, "range", usual);
    return params;
}

climg_scalar step_border_value(step *s, climg_scalar value, climg_yuv_range range)
{
    if (!layout_is_video(s->desc.layout) || value.v[0] != 0 || value.v[1] != 0 || value.v[2] != 0)
        return value;
    const climg_color_params video = { sizeof video, .range = range };
    if (climg_color_for((climg_color){ .alpha = 1 }, s->desc, &video, &value) != CLIMG_OK)
        step_refuse(s, "%s", climg_last_error());
    return value;
}

static climg_scalar color_among(step *s, int index, int count)
{
    const option_value *list = step_list(s, "color");
    const int colors = list->count <= 4 ? 1 : count, each = list->count / colors;
    climg_scalar value = { { 0 } };
    if (each < 3 || each > 4 || each * colors != list->count) {
        step_refuse(s, "color has %d numbers; give 3 or 4, or as many for each of the %d",
                    list->count, count);
        return value;
    }
    const double *v = list->numbers + (ptrdiff_t)(index % colors) * each;
    const climg_color color = { v[0], v[1], v[2], each == 4 ? v[3] : 1 };
    const climg_color_params video = step_video(s);
    if (climg_color_for(color, s->desc, &video, &value) != CLIMG_OK)
        step_refuse(s, "%s", climg_last_error());
    return value;
}

climg_scalar step_paint_among(step *s, int index, int count)
{
    if (step_has(s, "color"))
        return color_among(s, index, count);
    const option_value *list = step_list(s, "value");
    const int channels = climg_layout_channels(s->desc.layout);
    climg_scalar value = { { 0 } };
    if (list->count == (int64_t)count * channels) {
        if (index == 0)
            step_require_samples(s, "value");
        for (int c = 0; c < channels; c++)
            value.v[c] = list->numbers[index * channels + c];
    } else if (list->count <= 4) {
        value = step_color(s, "value");
    } else {
        step_refuse(s, "value has %d numbers; give one colour, or %d numbers for each of the %d",
                    list->count, channels, count);
    }
    return value;
}

climg_scalar step_paint(step *s)
{
    return step_paint_among(s, 0, 1);
}

#include "families.h"

static const choice pattern_choices[] = {
    { "rggb", CLIMG_BAYER_RGGB },
    { "grbg", CLIMG_BAYER_GRBG },
    { "gbrg", CLIMG_BAYER_GBRG },
    { "bggr", CLIMG_BAYER_BGGR },
    { 0 },
};

static climg_status reorder(step *s)
{
    const option_value *list = step_list(s, "order");
    int order[4] = { 0 };
    for (int c = 0; c < list->count; c++)
        order[c] = (int)list->numbers[c];
    climg_layout layout = s->desc.layout;
    if (list->count != climg_layout_channels(layout))
        layout = list->count == 3 ? (step_is_bgr(s) ? CLIMG_BGR : CLIMG_RGB)
                                  : (step_is_bgr(s) ? CLIMG_BGRA : CLIMG_RGBA);
    return climg_reorder_channels(s->src, step_output_as(s, layout, s->desc.type), order,
                                  list->count);
}

static climg_status extract(step *s)
{
    return climg_extract_channel(s->src, step_output_as(s, CLIMG_GRAY, s->desc.type),
                                 step_int(s, "channel"));
}

static climg_status insert(step *s)
{
    return climg_insert_channel(step_file(s, "with", CLIMG_GRAY, s->desc.type), step_output_copy(s),
                                step_int(s, "channel"));
}

static climg_status mix(step *s)
{
    const option_value *list = step_list(s, "matrix");
    const int columns = list->count / 3;
    double matrix[12] = { 0 };
    for (int i = 0; i < list->count; i++)
        matrix[i / columns * 4 + i % columns] = list->numbers[i];
    return climg_color_matrix(s->src, step_output(s, s->desc), matrix);
}

static climg_status demosaic(step *s)
{
    return climg_demosaic(s->src, step_output_as(s, CLIMG_RGB, s->desc.type),
                          (climg_bayer)step_int(s, "pattern"));
}

static const step_type types[] = {
    {
        .name = "reorder",
        .summary = "rearrange, repeat, add or drop channels",
        .example = "photo.jpg swapped.png reorder order=2,1,0",
        .run = reorder,
        .options = {
            { "order", "the source of each channel, from 0; -1 gives white",
              WHOLES(3, 4, CLIMG_CHANNEL_WHITE, 3), .need = NEED_THIS },
        },
    },
    {
        .name = "extract",
        .summary = "keep one channel, as a gray image",
        .example = "logo.png alpha.png extract channel=3",
        .run = extract,
        .makes_data = true,
        .options = { { "channel", "which, from 0", WHOLE(0, 3), .need = NEED_THIS } },
    },
    {
        .name = "insert",
        .summary = "replace one channel with a gray image",
        .example = "photo.jpg cutout.png color to=rgba insert with=mask.png channel=3",
        .run = insert,
        .options = {
            { "with", "the image, which is converted to gray and to this one's type", TEXT("FILE"),
              .need = NEED_THIS },
            { "channel", "which, from 0", WHOLE(0, 3), .need = NEED_THIS },
        },
    },
    {
        .name = "mix",
        .summary = "apply a colour matrix",
        .example = "photo.jpg sepia.png mix matrix=.39,.77,.19,.35,.69,.17,.27,.53,.13",
        .run = mix,
        .options = {
            { "matrix", "three rows of three weights, each with or without an offset after it",
              NUMBERS(9, 12), .group = 3, .need = NEED_THIS },
        },
    },
    {
        .name = "demosaic",
        .summary = "turn a Bayer mosaic into RGB",
        .example = "gray.png developed.png demosaic pattern=rggb",
        .run = demosaic,
        .options = {
            { "pattern", "the colours of the top-left 2x2 pixels, by rows", CHOICE(pattern_choices),
              .look_alike = true, .need = NEED_THIS },
        },
    },
};

const step_family channel_steps = { "Channel", types, LENGTH_OF(types) };

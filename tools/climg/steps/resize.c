#include "families.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

static const choice align_choices[] = {
    { "center", CLIMG_ALIGN_CENTER },
    { "npp", CLIMG_ALIGN_NPP },
    { 0 },
};

enum { FIT_STRETCH, FIT_INSIDE, FIT_COVER };

static const choice fit_choices[] = {
    { "stretch", FIT_STRETCH },
    { "inside", FIT_INSIDE },
    { "cover", FIT_COVER },
    { 0 },
};

/* clang-format off */
#define FILTER_OPTION                                                                              \
    { "filter", "how to weigh the source pixels", CHOICE(resize_filter_choices),                   \
      .preset = "linear" }
#define ALIGN_OPTION                                                                               \
    { "align", "sample at pixel centres, or where NPP does", CHOICE(align_choices),                \
      .preset = "center" }

/* OpenCV's rule by default, which networks were trained with. */
#define SAMPLING_OPTIONS                                                                           \
    FILTER_OPTION,                                                                                 \
    { "antialias", "widen the filter when shrinking, as Pillow does", BOOLEAN, .preset = "0" },    \
    ALIGN_OPTION
/* clang-format on */

static climg_resize_params sampling(const step *s)
{
    climg_resize_params params = CLIMG_INIT(climg_resize_params);
    params.filter = step_filter(s);
    params.align = (climg_align)step_int(s, "align");
    params.antialias = step_int(s, "antialias");
    return params;
}

static void check_sampling(step *s)
{
    if (step_int(s, "antialias") && step_int(s, "filter") == CLIMG_FILTER_NEAREST)
        step_refuse(s, "filter=nearest blends nothing, so it takes no antialias=1");
}

static int in_proportion(int length, int other_after, int other_before)
{
    return (int)fmin(fmax(round((double)length * other_after / other_before), 1), INT_MAX);
}

/* Past a half, the linear filter's two taps skip pixels, which shows as moire. */
static climg_status scale_into(step *s, climg_image *dst)
{
    const climg_desc size = climg_image_desc(dst);
    climg_resize_params params = sampling(s);
    if (params.filter == CLIMG_FILTER_LINEAR && !step_has(s, "filter") &&
        !step_has(s, "antialias") && !step_has(s, "align"))
        params.antialias = s->desc.width > 2 * size.width || s->desc.height > 2 * size.height;
    return climg_resize(s->src, dst, &params);
}

static climg_status resize(step *s)
{
    const int fit = step_int(s, "fit");
    const int width = step_int(s, "w");
    const int height = step_int(s, "h");
    const bool is_wider = (int64_t)s->desc.width * height > (int64_t)s->desc.height * width;
    climg_desc scaled = s->desc;
    scaled.width = width;
    scaled.height = height;
    if (!height || (width && fit == (is_wider ? FIT_INSIDE : FIT_COVER)))
        scaled.height = in_proportion(s->desc.height, width, s->desc.width);
    else if (!width || fit != FIT_STRETCH)
        scaled.width = in_proportion(s->desc.width, height, s->desc.height);

    climg_image *whole = step_output(s, scaled);
    TRY(scale_into(s, whole));
    if (fit == FIT_COVER && width && height)
        s->result = step_view(s, whole,
                              (climg_rect){ (scaled.width - width) / 2,
                                            (scaled.height - height) / 2, width, height });
    return CLIMG_OK;
}

static climg_status letterbox(step *s)
{
    const climg_resize_params params = sampling(s);
    const climg_border_params border = step_border(s);
    const int width = step_int(s, "w");
    const int height = step_int(s, "h");
    climg_letterbox box;
    TRY(climg_letterbox_fit(s->desc.width, s->desc.height, width, height, &box));
    if (step_int(s, "print"))
        step_print(s, "letterbox: x=%d y=%d scale_x=%.9g scale_y=%.9g", box.rect.x, box.rect.y,
                   box.scale_x, box.scale_y);

    climg_desc fitted = s->desc;
    fitted.width = box.rect.width;
    fitted.height = box.rect.height;
    climg_image *picture = step_temporary(s, fitted);
    TRY(climg_resize(s->src, picture, &params));
    return climg_pad(picture, step_output_sized(s, width, height), box.rect.x, box.rect.y, &border);
}

static void check_crops(step *s)
{
    check_sampling(s);
    const option_value *list = step_list(s, "rects");
    for (int i = 0; i < list->count; i += 4)
        if (list->numbers[i + 2] == 0 || list->numbers[i + 3] == 0)
            step_refuse(s, "rectangle %d is empty", i / 4 + 1);
}

static climg_status crops(step *s)
{
    const option_value *list = step_list(s, "rects");
    climg_desc batch = s->desc;
    batch.width = step_int(s, "w");
    batch.height = step_int(s, "h");
    batch.count = list->count / 4;
    s->kept->count = true;

    climg_rect *rects = calloc((size_t)batch.count, sizeof *rects);
    if (!rects)
        return step_refuse(s, "no memory for %d rectangles", batch.count);
    const double *v = list->numbers;
    for (int i = 0; i < batch.count; i++, v += 4)
        rects[i] = (climg_rect){ (int)v[0], (int)v[1], (int)v[2], (int)v[3] };

    const climg_resize_params params = sampling(s);
    const climg_status status =
        climg_resize_rects(s->src, step_output(s, batch), rects, batch.count, &params);
    free(rects);
    return status;
}

static const step_type types[] = {
    {
        .name = "resize",
        .summary = "scale to a size; with only w or h, keep the proportions",
        .example = "photo.jpg small.png resize w=320",
        .run = resize,
        .check = check_sampling,
        .options = {
            { "w", "the new width", SIDE, .need = NEED_ANY },
            { "h", "the new height", SIDE, .need = NEED_ANY },
            { "fit", "with both: stretch to that size, keep the proportions inside it, or keep "
                     "them and crop to its middle", CHOICE(fit_choices), .preset = "stretch" },
            FILTER_OPTION,
            { "antialias", "widen the filter when shrinking, as Pillow does; with no filter or "
                           "align, it is on when shrinking by more than half", BOOLEAN },
            ALIGN_OPTION,
        },
    },
    {
        .name = "letterbox",
        .summary = "scale to fit a size, keeping the proportions, and pad the rest",
        .example = "photo.jpg boxed.png letterbox w=416 h=416 value=114 print=1",
        .run = letterbox,
        .check = check_sampling,
        .options = {
            { "w", "the width of the box", SIDE, .need = NEED_THIS },
            { "h", "the height of the box", SIDE, .need = NEED_THIS },
            SAMPLING_OPTIONS,
            BORDER_OPTIONS("constant"),
            { "print", "print the offset and scale that map positions back", BOOLEAN,
              .preset = "0" },
        },
    },
    {
        .name = "crops",
        .summary = "scale each of several rectangles to one size, as a batch",
        .example = "photo.jpg batch.npy crops rects=0,0,100,200,300,40,90,180 w=64 h=128",
        .run = crops,
        .check = check_crops,
        .options = {
            { "rects", "four numbers for each rectangle",
              WHOLES(4, 4 * CLIMG_MAX_COUNT, 0, CLIMG_MAX_SIDE), .group = 4,
              .shape = "X,Y,W,H,...", .need = NEED_THIS },
            { "w", "the width of each item", SIDE, .need = NEED_THIS },
            { "h", "the height of each item", SIDE, .need = NEED_THIS },
            SAMPLING_OPTIONS,
        },
    },
};

const step_family resize_steps = { "Size", types, LENGTH_OF(types) };

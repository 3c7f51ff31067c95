/* Moving and mixing channels, and demosaicing. */
#include "catalog/reference/sampling.h"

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
        layout = list->count == 2   ? CLIMG_RG
                 : list->count == 3 ? (step_is_bgr(s) ? CLIMG_BGR : CLIMG_RGB)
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

static climg_status call_reorder(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_reorder_channels(src[0], dst, a->order,
                                  climg_layout_channels(climg_image_desc(dst).layout));
}

static void reordered(const trial *t, place at, expected *out)
{
    const int *order = t->args.order;
    for (int c = 0; c < t->dst.channels; c++)
        out->value[c] = order[c] == CLIMG_CHANNEL_WHITE ? type_white(t->dst.desc.type)
                                                        : source_pixel(t, 0, at)[order[c]];
}

static climg_status call_extract(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_extract_channel(src[0], dst, a->channel);
}

static void extracted(const trial *t, place at, expected *out)
{
    out->value[0] = source_pixel(t, 0, at)[t->args.channel];
}

static climg_status call_insert(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_insert_channel(src[0], dst, a->channel);
}

static void inserted(const trial *t, place at, expected *out)
{
    expect_pixel(out, picture_read(&t->dst, at), t->dst.channels);
    out->value[t->args.channel] = *source_pixel(t, 0, at);
}

static climg_status call_mix(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_color_matrix(src[0], dst, a->matrix);
}

static void mixed(const trial *t, place at, expected *out)
{
    const double *pixel = source_pixel(t, 0, at);
    expect_pixel(out, pixel, t->dst.channels);
    for (int c = 0; c < 3; c++) {
        float sum = 0;
        for (int k = 0; k < 4; k++)
            sum += (float)t->args.matrix[4 * c + k] * (k < 3 ? (float)pixel[k] : 1);
        out->value[c] = sum;
    }
}

static void draw_mix(trial *t, rng *random)
{
    for (int i = 0; i < 12; i++)
        t->args.matrix[i] =
            rng_real(random, -0.5, 1) * (i % 4 == 3 ? type_white(t->dst.desc.type) : 1);
}

static climg_status call_demosaic(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_demosaic(src[0], dst, a->pattern);
}

/* The mean of the samples of one colour within `reach` of a pixel. False if there are none. */
static bool mean_around(const trial *t, place at, char color, int reach, double *mean)
{
    const char *colors = pattern_choices[t->args.pattern - CLIMG_BAYER_RGGB].name;
    double sum = 0;
    int count = 0;
    for (int y = at.y - reach; y <= at.y + reach; y++)
        for (int x = at.x - reach; x <= at.x + reach; x++)
            if (colors[(y + 2) % 2 * 2 + (x + 2) % 2] == color) {
                sum += *bordered_pixel(t, CLIMG_BORDER_REFLECT, at.item, x, y);
                count++;
            }
    *mean = count ? sum / count : 0;
    return count > 0;
}

static void demosaiced(const trial *t, place at, expected *out)
{
    const char *order = layout_is_bgr(t->dst.desc.layout) ? "bgr" : "rgb";
    for (int c = 0; c < 3; c++)
        if (!mean_around(t, at, order[c], 0, &out->value[c]))
            mean_around(t, at, order[c], 1, &out->value[c]);
    out->value[3] = type_white(t->dst.desc.type);
    out->exact = !type_is_float(t->dst.desc.type);
}

static void make_room_for_a_block(trial *t, rng *random)
{
    (void)random;
    t->src[0].desc.width = t->dst.desc.width += t->dst.desc.width == 1;
    t->src[0].desc.height = t->dst.desc.height += t->dst.desc.height == 1;
}

#define COLOR_FORMATS "rgb-u8 rgbx-u8 rgb-f32"
#define WHITE CLIMG_CHANNEL_WHITE
#define ORDER(...) .args.order = { __VA_ARGS__ }
#define CHANNEL(index) .args.channel = (index)
#define MATRIX(...) .args.matrix = { __VA_ARGS__ }

/* clang-format off */
const operation channel_ops[] = {
    { "reorder", "rearrange, repeat, add or drop channels",
      "photo.jpg swapped.png reorder order=2,1,0",
      .options = { { "order", "the source of each channel, from 0; -1 gives white",
                     WHOLES(2, 4, CLIMG_CHANNEL_WHITE, 3), .need = NEED_THIS } },
      .step = reorder,
      .function = "climg_reorder_channels", .call = call_reorder, .sources = 1,
      .reference = reordered, .exact = true,
      CASES({ SRC(RGB_PLANAR, F16), DST(BGRA, F16), ORDER(1, 2, 0, WHITE),
              .selftest = "channels/reorder-f16" },
            { SRC(RGB, U8), ORDER(1, 2, 0) }, { SRC(RGBA, F32), DST(RGB, F32), ORDER(3, 3, 0) },
            { SRC(GRAY, S16), DST(RGB, S16), ORDER(0, WHITE, 0) },
            { SRC(RGB, U16), DST(BGR_PLANAR, U16), ORDER(0, 1, 2) }),
      ROWS({ "reorder", CHANNEL_ROWS, COLOR_FORMATS, ORDER(1, 2, 0, 3) }) },

    { "extract", "keep one channel, as a gray image",
      "logo.png alpha.png extract channel=3",
      .options = { { "channel", "which, from 0", WHOLE(0, 3), .need = NEED_THIS } },
      .step = extract, .makes_data = true,
      .function = "climg_extract_channel", .call = call_extract, .sources = 1,
      .reference = extracted, .exact = true,
      CASES({ SRC(BGR, U8), DST(GRAY, U8), CHANNEL(2) },
            { SRC(RGBA, F32), DST(GRAY, F32), CHANNEL(3) },
            { SRC(RGB_PLANAR, U16), DST(GRAY, U16), CHANNEL(1) }),
      ROWS({ "extract", CHANNEL_ROWS, COLOR_FORMATS, .dst.layout = CLIMG_GRAY, CHANNEL(1) }) },

    { "insert", "replace one channel with a gray image",
      "photo.jpg cutout.png color to=rgba insert with=mask.png channel=3",
      .options = { { "with", "the image, which is converted to gray and to this one's type",
                     TEXT("FILE"), .need = NEED_THIS },
                   { "channel", "which, from 0", WHOLE(0, 3), .need = NEED_THIS } },
      .step = insert,
      .function = "climg_insert_channel", .call = call_insert, .sources = 1, .writes_part = true,
      .reference = inserted, .exact = true,
      CASES({ SRC(GRAY, U8), DST(RGB, U8), CHANNEL(1) },
            { SRC(GRAY, F32), DST(BGRA, F32), CHANNEL(3) },
            { SRC(GRAY, S16), DST(RGB_PLANAR, S16) }),
      ROWS({ "insert", CHANNEL_ROWS, COLOR_FORMATS, .src[0].layout = CLIMG_GRAY, CHANNEL(1),
             .reads_dst = true }) },

    { "mix", "apply a colour matrix",
      "photo.jpg sepia.png mix matrix=.39,.77,.19,.35,.69,.17,.27,.53,.13",
      .options = { { "matrix",
                     "three rows of three weights, each with or without an offset after it",
                     NUMBERS(9, 12), .group = 3, .need = NEED_THIS } },
      .step = mix,
      .function = "climg_color_matrix", .call = call_mix, .sources = 1,
      .reference = mixed, .exact = true, .draw = draw_mix,
      CASES({ SRC(BGRA, F32), .selftest = "channels/matrix-bgra-f32",
              MATRIX(0.9, 0.3, -0.2, 0.01, -0.1, 1.3, 0.05, 0, 0.27, -0.53, 1.1, -0.3) },
            { SRC(RGB, U8) }, { SRC(RGB_PLANAR, S16) }, { SRC(RGBX, F16) }),
      ROWS({ "color-matrix", CHANNEL_ROWS, COLOR_FORMATS, .tolerance = 1,
             MATRIX(1.2, -0.1, -0.05, 0.01, -0.1, 1.15, -0.05, 0, -0.1, -0.1, 1.1, -0.01) }) },

    { "demosaic", "turn a Bayer mosaic into RGB",
      "gray.png developed.png demosaic pattern=rggb",
      .options = { { "pattern", "the colours of the top-left 2x2 pixels, by rows",
                     CHOICE(pattern_choices), .look_alike = true, .need = NEED_THIS,
                     INTO(pattern) } },
      .step = demosaic,
      .function = "climg_demosaic", .call = call_demosaic, .sources = 1,
      .reference = demosaiced, .reshape = make_room_for_a_block,
      CASES({ SRC(GRAY, U8), DST(RGB, U8) }, { SRC(GRAY, U16), DST(BGR, U16), .also = WAY_VIRTUAL },
            { SRC(GRAY, F32), DST(RGBA, F32) }, { SRC(GRAY, S16), DST(RGB_PLANAR, S16) },
            { SRC(GRAY, F16), DST(BGR_PLANAR, F16) }, { SRC(GRAY, U8), DST(BGRX, U8) }),
      ROWS({ "demosaic", CHANNEL_ROWS, "gray-u8 gray-u16", .dst.layout = CLIMG_RGB,
             .args.pattern = CLIMG_BAYER_RGGB, .even = true }) },

    { 0 },
};
/* clang-format on */

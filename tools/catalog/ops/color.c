/* Conversion between layouts. */
#include "catalog/reference/sampling.h"
#include "catalog/reference/yuv.h"
#include "catalog/steps/pipeline.h"

static const choice chroma_choices[] = {
    { "nearest", CLIMG_CHROMA_NEAREST },
    { "linear", CLIMG_CHROMA_LINEAR },
    { 0 },
};

/* Only a stream that states its range changes the default. */
static climg_yuv_range usual_range(const step *s)
{
    const climg_yuv_range stated = s->pipeline->source_tags.range;
    return stated && layout_is_video(s->desc.layout) ? s->tags->range : stated;
}

static climg_status gray(step *s)
{
    const climg_color_params params = { sizeof params, .range = usual_range(s) };
    s->tags->range = layout_is_video(s->desc.layout) ? CLIMG_RANGE_FULL : s->tags->range;
    return climg_convert_color(s->src, step_output_as(s, CLIMG_GRAY, s->desc.type), &params);
}

/* What the step leaves unsaid is as the stream says. */
static climg_color_params params_of(const step *s)
{
    climg_color_params params = step_video(s);
    if (!step_has(s, "range") && params.matrix != CLIMG_MATRIX_ANALOG)
        params.range = usual_range(s);
    params.chroma = (climg_chroma)step_int(s, "chroma");
    params.siting = (climg_siting)step_int_or(s, "siting", (int)s->tags->siting);
    if (step_has(s, "weights")) {
        params.matrix = CLIMG_MATRIX_CUSTOM;
        params.weights = step_list(s, "weights")->numbers;
    }
    return params;
}

static void update_tags(step *s, climg_layout layout, const climg_color_params *params)
{
    if (layout == CLIMG_GRAY && layout_is_video(s->desc.layout))
        s->tags->range = CLIMG_RANGE_FULL;
    if (!layout_is_video(layout))
        return;
    s->tags->range = params->range;
    s->tags->siting = params->siting;
    /* A block's mean lies in its middle, unless it undoes the repeating of a stream's chroma. */
    if (!params->siting && params->chroma != CLIMG_CHROMA_LINEAR &&
        layout_block_width(s->desc.layout) == 1)
        s->tags->siting = CLIMG_SITING_CENTER;
}

static void check_color(step *s)
{
    if (step_has(s, "weights") && (step_has(s, "matrix") || step_has(s, "range")))
        step_refuse(s, "weights take the place of matrix and range; give only one kind");
}

static climg_status color(step *s)
{
    const climg_color_params params = params_of(s);
    const climg_layout layout = (climg_layout)step_int(s, "to");
    const bool has_video = layout_is_video(s->desc.layout) || layout_is_video(layout);
    if (layout == CLIMG_GRAY && !has_video && params.matrix != CLIMG_MATRIX_BT601)
        return step_refuse(s, "gray has the weights of BT.601, and matrix is for video layouts");
    if (params.weights && !has_video)
        return step_refuse(s, "weights are for video layouts, and neither side has one");
    update_tags(s, layout, &params);
    const climg_type type = layout_is_video(layout) ? climg_layout_type(layout) : s->desc.type;
    return climg_convert_color(s->src, step_output_as(s, layout, type), &params);
}

static climg_status call_color(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_convert_color(
        src[0], dst,
        CLIMG_WITH(climg_color_params, .matrix = a->yuv_matrix, .range = a->yuv_range,
                   .chroma = a->chroma, .siting = a->siting,
                   .weights = a->yuv_matrix == CLIMG_MATRIX_CUSTOM ? a->matrix : NULL));
}

static double gray_at(const trial *t, place at)
{
    const climg_desc src = t->src[0].desc;
    const int red = layout_is_bgr(src.layout) ? 2 : 0;
    const double r = source_sample(t, 0, at, red), g = source_sample(t, 0, at, 1);
    const double b = source_sample(t, 0, at, 2 - red);
    if (t->src[0].channels == 1)
        return r;
    if (type_is_float(src.type))
        return (0.299F * (float)r + 0.587F * (float)g) + 0.114F * (float)b;
    return floor((9798 * r + 19235 * g + 3735 * b + 16384) / 32768);
}

static void recoloured(const trial *t, place at, expected *out)
{
    const climg_layout from = t->src[0].desc.layout, to = t->dst.desc.layout;
    if (layout_is_video(from) || layout_is_video(to)) {
        expect_yuv(t, at, out);
        return;
    }
    out->exact = true;
    out->value[3] =
        t->src[0].channels == 4 ? source_sample(t, 0, at, 3) : type_white(t->dst.desc.type);
    for (int c = 0; c < 3; c++)
        out->value[c] = to == CLIMG_GRAY ? gray_at(t, at)
                                         : source_sample(t, 0, at, matching_channel(to, c, from));
}

static void vary_standard(trial *t)
{
    t->args.yuv_matrix = (climg_yuv_matrix)(t->index % 4);
    t->args.yuv_range = (climg_yuv_range)(t->index % 3);
    t->args.siting = t->args.siting ? t->args.siting : (climg_siting)(t->index % 3);
}

/* Weights that keep most results in range, whatever the two depths. */
static void draw_weights(trial *t, rng *random)
{
    const double top = highest_level_of(t->dst.desc), gain = top / highest_level_of(t->src[0].desc);
    for (int i = 0; i < 12; i++)
        t->args.matrix[i] =
            i % 4 == 3 ? top * rng_real(random, 0, 0.4) : gain * rng_real(random, -0.5, 0.9);
}

/* A case that names a matrix or a siting keeps it. */
static void draw_standard(trial *t, rng *random)
{
    if (t->args.yuv_matrix == CLIMG_MATRIX_CUSTOM)
        draw_weights(t, random);
    if (t->args.chroma && !t->args.siting)
        t->args.siting = (climg_siting)rng_int(random, 0, 2);
    if (t->args.yuv_matrix)
        return;
    t->args.yuv_matrix = (climg_yuv_matrix)(t->index ? t->index % 4 : rng_int(random, 0, 3));
    t->args.yuv_range = (climg_yuv_range)(t->index ? t->index % 3 : rng_int(random, 0, 2));
}

static void fit_swap(trial *t, const bench_row *row)
{
    (void)row;
    t->dst.desc.layout = t->dst.desc.layout == CLIMG_RGB ? CLIMG_BGR : CLIMG_BGRX;
}

#define LINEAR .args.chroma = CLIMG_CHROMA_LINEAR
#define ON_LEFT .args.siting = CLIMG_SITING_LEFT
#define MATRIX(name) .args.yuv_matrix = CLIMG_MATRIX_##name

#define COLOR_FORMATS "rgb-u8 rgbx-u8 rgb-u8-roi rgb-f32"
/* The format names the video side. */
#define TO(layout, type) DST(layout, type), .even = true, .tolerance = 1
#define DECODE TO(RGB, U8)
#define ENCODE SRC(RGB, U8), .even = true, .tolerance = 1
/* A peer may still be as far off as in 8 bits. */
#define FINE_LEVEL(steps) .level = (steps), .peer_tolerance = 4 * 257.0 / (steps)

/* clang-format off */
const operation color_ops[] = {
    { "gray", "keep only the brightness",
      "photo.jpg mono.png gray",
      .step = gray },

    { "color", "change the layout: channel order, alpha, planes or video",
      "photo.jpg frame.yuv color to=nv12 matrix=709",
      .options = { { "to", "the new layout", LAYOUT, .need = NEED_THIS },
                   { "matrix", "the BT standard of the video side, or NPP's YUV",
                     CHOICE(matrix_choices), .preset = "601" },
                   { "range", "of the video side; by default a y4m stream's, or else limited",
                     CHOICE(range_choices) },
                   { "chroma", "whether shared chroma is repeated or interpolated",
                     CHOICE(chroma_choices), .preset = "nearest" },
                   { "siting", "where chroma lies; by default as in a y4m stream, or else left",
                     CHOICE(siting_choices) },
                   { "weights", "your own matrix: three rows of three weights and an offset",
                     NUMBERS(12, 12) } },
      .step = color, .check = check_color,
      .function = "climg_convert_color", .call = call_color, .sources = 1,
      .reference = recoloured, .draw = draw_standard, .vary = vary_standard,
      CASES({ SRC(RGB, U8), DST(GRAY, U8), .selftest = "color/gray-u8" },
            { SRC(BGR, F32), DST(GRAY, F32), .selftest = "color/gray-f32" },
            { SRC(RGB, U8), DST(BGR, U8) }, { SRC(RGB, U8), DST(RGB, U8) },
            { SRC(BGRA, U8), DST(GRAY, U8) }, { SRC(GRAY, U8), DST(RGBA, U8) },
            { SRC(BGR, U16), DST(GRAY, U16) }, { SRC(RGBA, U16), DST(BGRX, U16) },
            { SRC(RGB_PLANAR, S16), DST(GRAY, S16) }, { SRC(RGBX, F16), DST(GRAY, F16) },
            { SRC(BGR_PLANAR, F16), DST(RGBA, F16) }, { SRC(BGRA, F32), DST(RGB_PLANAR, F32) },
            { SRC(YUYV, U8), DST(BGR_PLANAR, U8), .selftest = "color/from-yuyv" },
            { SRC(BGRX, U8), DST(I420, U8), .selftest = "color/to-i420" },
            { SRC(NV12, U8), DST(RGB, U8) }, { SRC(RGB, U8), DST(NV12, U8) },
            { SRC(I420, U8), DST(BGRA, U8) }, { SRC(RGB_PLANAR, U8), DST(YUYV, U8) },
            { SRC(NV12, U8), DST(GRAY, U8) }, { SRC(GRAY, U8), DST(NV12, U8) },
            { SRC(YUYV, U8), DST(I420, U8) }, { SRC(NV12, U8), DST(YUYV, U8) },
            { SRC(P010, U16), DST(RGB, U16), LINEAR, .selftest = "color/from-p010-linear" },
            { SRC(BGR, U16), DST(P010, U16), LINEAR, ON_LEFT, .selftest = "color/to-p010-left" },
            { SRC(RAW10, U16), DST(GRAY, U16), .selftest = "color/from-raw10" },
            { SRC(RAW12, U16), DST(GRAY, U16) }, { SRC(NV21, U8), DST(UYVY, U8) },
            { SRC(UYVY, U8), DST(RGB, U8), LINEAR, .also = WAY_CONSTANT },
            { SRC(I420, U8), DST(I422, U8), LINEAR }, { SRC(I010, U16), DST(NV21, U8) },
            { SRC(I422, U8), DST(I010, U16) }, { SRC(RGB, U8), DST(I444, U8), MATRIX(ANALOG) },
            { SRC(I444, U8), DST(BGRA, U8), MATRIX(CUSTOM) }),
      ROWS({ "gray", COLOR_ROWS, COLOR_FORMATS, .dst.layout = CLIMG_GRAY, .core = true,
             .tunes = "pointwise" },
           { "swap", COLOR_ROWS, COLOR_FORMATS, .fit = fit_swap, .core = true },
           { "planar", TENSOR_ROWS, "rgb-u8 rgb-f32", .dst.layout = CLIMG_RGB_PLANAR },
           { "interleave", TENSOR_ROWS, "rgb-planar-u8", .dst.layout = CLIMG_RGB },
           { "nv12-to-rgb", VIDEO_ROWS, "nv12-u8", DECODE },
           { "i420-to-rgb", VIDEO_ROWS, "i420-u8", DECODE },
           { "yuyv-to-rgb", VIDEO_ROWS, "yuyv-u8", DECODE },
           { "nv21-to-rgb", VIDEO_ROWS, "nv21-u8", DECODE },
           { "uyvy-to-rgb", VIDEO_ROWS, "uyvy-u8", DECODE },
           { "i422-to-rgb", VIDEO_ROWS, "i422-u8", DECODE },
           { "i444-to-rgb", VIDEO_ROWS, "i444-u8", DECODE },
           { "p010-to-rgb", VIDEO_ROWS, "p010-u16", TO(RGB, U16), FINE_LEVEL(1) },
           { "i420-to-rgb-linear", VIDEO_ROWS, "i420-u8", DECODE, LINEAR,
             .args.siting = CLIMG_SITING_CENTER },
           { "nv12-to-bgra", VIDEO_ROWS, "nv12-u8", TO(BGRA, U8) },
           { "nv21-to-bgra", VIDEO_ROWS, "nv21-u8", TO(BGRA, U8) },
           { "i420-to-bgra", VIDEO_ROWS, "i420-u8", TO(BGRA, U8) },
           { "p010-to-bgra", VIDEO_ROWS, "p010-u16", TO(BGRA, U8) },
           { "p010-to-nv12", VIDEO_ROWS, "p010-u16", TO(NV12, U8) },
           { "raw10-to-gray", VIDEO_ROWS, "raw10-u16", DST(GRAY, U16), .level = 1 },
           { "rgb-to-uyvy", VIDEO_ROWS, "uyvy-u8", ENCODE },
           { "rgb-to-i444", VIDEO_ROWS, "i444-u8", ENCODE },
           { "rgb-to-p010", VIDEO_ROWS, "p010-u16", SRC(RGB, U16), .even = true, .tolerance = 1,
             FINE_LEVEL(64) },
           { "rgb-to-nv12", VIDEO_ROWS, "nv12-u8", ENCODE },
           { "rgb-to-i420", VIDEO_ROWS, "i420-u8", ENCODE },
           { "rgb-to-yuyv", VIDEO_ROWS, "yuyv-u8", ENCODE }) },

    { 0 },
};
/* clang-format on */

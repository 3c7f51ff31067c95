/* Conversion between layouts. */
#include "catalog/reference/sampling.h"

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

static climg_status call_color(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_convert_color(
        src[0], dst,
        CLIMG_WITH(climg_color_params, .matrix = a->yuv_matrix, .range = a->yuv_range));
}

typedef struct colour {
    double r, g, b, fourth;
} colour;

typedef struct video_standard {
    double kr, kg, kb;
    double black, luma_scale, chroma_scale;
} video_standard;

static video_standard standard_of(const trial *t)
{
    const double kr[] = { 0.299, 0.299, 0.2126, 0.2627 }, kb[] = { 0.114, 0.114, 0.0722, 0.0593 };
    const climg_yuv_matrix m = t->args.yuv_matrix;
    if (t->args.yuv_range == CLIMG_RANGE_FULL)
        return (video_standard){ kr[m], 1 - kr[m] - kb[m], kb[m], 0, 1, 1 };
    return (video_standard){ kr[m], 1 - kr[m] - kb[m], kb[m], 16, 219.0 / 255, 224.0 / 255 };
}

static colour decode(video_standard s, const double *yuv)
{
    const double y = (yuv[0] - s.black) / s.luma_scale;
    const double b = y + 2 * (1 - s.kb) * (yuv[1] - 128) / s.chroma_scale;
    const double r = y + 2 * (1 - s.kr) * (yuv[2] - 128) / s.chroma_scale;
    return (colour){ r, (y - s.kr * r - s.kb * b) / s.kg, b, 255 };
}

static colour colour_at(const trial *t, place at)
{
    const climg_desc src = t->src[0].desc;
    if (layout_is_video(src.layout))
        return decode(standard_of(t), source_pixel(t, 0, at));
    const int red = layout_is_bgr(src.layout) ? 2 : 0;
    return (colour){ source_sample(t, 0, at, red), source_sample(t, 0, at, 1),
                     source_sample(t, 0, at, 2 - red),
                     t->src[0].channels == 4 ? source_sample(t, 0, at, 3) : type_white(src.type) };
}

static double yuv_at(const trial *t, place at, int channel)
{
    if (layout_is_video(t->src[0].desc.layout))
        return source_sample(t, 0, at, channel);
    const video_standard s = standard_of(t);
    const colour c = colour_at(t, at);
    const double y = s.kr * c.r + s.kg * c.g + s.kb * c.b;
    if (channel == 0)
        return s.black + s.luma_scale * y;
    return 128 +
           s.chroma_scale / 2 * (channel == 1 ? (c.b - y) / (1 - s.kb) : (c.r - y) / (1 - s.kr));
}

static void expect_video(const trial *t, place at, expected *out)
{
    const int rows = layout_block_height(t->dst.desc.layout);
    out->value[0] = yuv_at(t, at, 0);
    for (int i = 0; i < 2 * rows; i++) {
        const place member = { at.item, at.x / 2 * 2 + i % 2, at.y / rows * rows + i / 2 };
        for (int c = 1; c < 3; c++)
            out->value[c] += yuv_at(t, member, c) / (2 * rows);
    }
}

static double gray_at(const trial *t, place at)
{
    const climg_desc src = t->src[0].desc;
    const colour c = colour_at(t, at);
    if (src.layout == CLIMG_GRAY)
        return c.r;
    if (layout_is_video(src.layout))
        return (source_sample(t, 0, at, 0) - standard_of(t).black) / standard_of(t).luma_scale;
    if (type_is_float(src.type))
        return (0.299F * (float)c.r + 0.587F * (float)c.g) + 0.114F * (float)c.b;
    return floor((9798 * c.r + 19235 * c.g + 3735 * c.b + 16384) / 32768);
}

static void recoloured(const trial *t, place at, expected *out)
{
    const climg_layout to = t->dst.desc.layout;
    out->exact = !layout_is_video(to) && !layout_is_video(t->src[0].desc.layout);
    if (layout_is_video(to)) {
        expect_video(t, at, out);
    } else if (to == CLIMG_GRAY) {
        out->value[0] = gray_at(t, at);
    } else {
        const colour c = colour_at(t, at);
        const double rgb[] = { c.r, c.g, c.b, c.fourth };
        for (int i = 0; i < t->dst.channels; i++)
            out->value[i] = rgb[matching_channel(to, i, CLIMG_RGB)];
    }
}

static void vary_standard(trial *t)
{
    t->args.yuv_matrix = (climg_yuv_matrix)(t->index % 4);
    t->args.yuv_range = (climg_yuv_range)(t->index % 3);
}

static void draw_standard(trial *t, rng *random)
{
    t->args.yuv_matrix = (climg_yuv_matrix)(t->index ? t->index % 4 : rng_int(random, 0, 3));
    t->args.yuv_range = (climg_yuv_range)(t->index ? t->index % 3 : rng_int(random, 0, 2));
}

static void fit_swap(trial *t, const bench_row *row)
{
    (void)row;
    t->dst.desc.layout = t->dst.desc.layout == CLIMG_RGB ? CLIMG_BGR : CLIMG_BGRX;
}

#define COLOR_FORMATS "rgb-u8 rgbx-u8 rgb-u8-roi rgb-f32"
/* The format names the video side. */
#define DECODE DST(RGB, U8), .even = true, .tolerance = 1
#define ENCODE SRC(RGB, U8), .even = true, .tolerance = 1

/* clang-format off */
const operation color_ops[] = {
    { "gray", "keep only the brightness",
      "photo.jpg mono.png gray",
      .step = gray },

    { "color", "change the layout: channel order, alpha, planes or video",
      "photo.jpg frame.yuv color to=nv12 matrix=709",
      .options = { { "to", "the new layout", LAYOUT, .need = NEED_THIS },
                   { "matrix", "the BT standard of the video side", CHOICE(matrix_choices),
                     .preset = "601" },
                   { "range", "the range of the video side", CHOICE(range_choices),
                     .preset = "limited" } },
      .step = color,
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
            { SRC(YUYV, U8), DST(I420, U8) }, { SRC(NV12, U8), DST(YUYV, U8) }),
      ROWS({ "gray", COLOR_ROWS, COLOR_FORMATS, .dst.layout = CLIMG_GRAY, .core = true,
             .tunes = "pointwise" },
           { "swap", COLOR_ROWS, COLOR_FORMATS, .fit = fit_swap, .core = true },
           { "planar", TENSOR_ROWS, "rgb-u8 rgb-f32", .dst.layout = CLIMG_RGB_PLANAR },
           { "interleave", TENSOR_ROWS, "rgb-planar-u8", .dst.layout = CLIMG_RGB },
           { "nv12-to-rgb", VIDEO_ROWS, "nv12-u8", DECODE },
           { "i420-to-rgb", VIDEO_ROWS, "i420-u8", DECODE },
           { "yuyv-to-rgb", VIDEO_ROWS, "yuyv-u8", DECODE },
           { "rgb-to-nv12", VIDEO_ROWS, "nv12-u8", ENCODE },
           { "rgb-to-i420", VIDEO_ROWS, "i420-u8", ENCODE },
           { "rgb-to-yuyv", VIDEO_ROWS, "yuyv-u8", ENCODE }) },

    { 0 },
};
/* clang-format on */

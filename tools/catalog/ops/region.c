/* Operations that move pixels without changing them. */
#include "catalog/reference/frames.h"
#include "catalog/reference/sampling.h"

/* clang-format off */
#define RECT_OPTIONS(needed)                                                                       \
    { "x", "the left edge", OFFSET, .preset = "0", .need = (needed) },                             \
    { "y", "the top edge", OFFSET, .preset = "0", .need = (needed) },                              \
    { "w", "the width; by default, up to the right edge", SIDE, .need = (needed) },                \
    { "h", "the height; by default, down to the bottom", SIDE, .need = (needed) }
/* clang-format on */

/* At least 1, so that a start beyond the edge is reported as that, and not as an empty size. */
static int rest_of(int length, int start)
{
    return start < length ? length - start : 1;
}

static climg_rect chosen_rect(const step *s)
{
    const int x = step_int(s, "x");
    const int y = step_int(s, "y");
    return (climg_rect){ x, y, step_int_or(s, "w", rest_of(s->desc.width, x)),
                         step_int_or(s, "h", rest_of(s->desc.height, y)) };
}

static climg_status crop(step *s)
{
    s->result = step_crop(s, s->src, chosen_rect(s));
    return CLIMG_OK;
}

static climg_status fill(step *s)
{
    const climg_rect rect = chosen_rect(s);
    const climg_scalar color = step_paint(s);
    if (!rect.x && !rect.y && rect.width == s->desc.width && rect.height == s->desc.height)
        return climg_fill(step_output(s, s->desc), color);
    return climg_fill(step_view(s, step_output_copy(s), rect), color);
}

static climg_status paste(step *s)
{
    const climg_image *piece = step_file_as_src(s, "with");
    const climg_desc size = climg_image_desc(piece);
    const climg_rect area = { step_int(s, "x"), step_int(s, "y"), size.width, size.height };
    return climg_copy(piece, step_view(s, step_output_copy(s), area));
}

static climg_status pad(step *s)
{
    const int left = step_int(s, "left");
    const int top = step_int(s, "top");
    climg_border_params border = step_border(s);
    if (step_has(s, "color") && step_has(s, "value"))
        return step_refuse(s, "give either value or color");
    border.value = step_border_value(s, step_paint(s), step_video(s).range);
    climg_image *dst = step_output_sized(s, left + s->desc.width + step_int(s, "right"),
                                         top + s->desc.height + step_int(s, "bottom"));
    return climg_pad(s->src, dst, left, top, &border);
}

static double same_value(op_samples s)
{
    return s.a;
}

/* Values with fractions, ties and no place in the type must round as a conversion does. */
static void draw_fill(trial *t, rng *random)
{
    const double awkward[] = { 0.5, 1.5, 254.5, -0.6, 1e10, -1e10, NAN, 0.1, 2049, 65519.9 };
    for (int c = 0; c < 3 && t->index % 2; c++)
        t->args.value.v[c] = RNG_PICK(random, awkward);
}

static climg_status call_fill(const op_args *a, climg_image *const *src, climg_image *dst)
{
    (void)src;
    return climg_fill(dst, a->value);
}

static void filled(const trial *t, place at, expected *out)
{
    (void)at;
    double value[4];
    for (int c = 0; c < 4; c++)
        value[c] = nearest_level(t->dst.desc.layout, t->args.value.v[c]);
    expect_pixel(out, value, t->dst.channels);
}

static void draw_margins(trial *t, rng *random)
{
    t->args.left = rng_int(random, 0, t->dst.desc.width - t->src[0].desc.width);
    t->args.top = rng_int(random, 0, t->dst.desc.height - t->src[0].desc.height);
    t->args.left -= t->args.left % layout_block_width(t->dst.desc.layout);
    t->args.top -= t->args.top % layout_block_height(t->dst.desc.layout);
}

/* About a sixteenth of the shorter side, all round. */
static void fit_margins(trial *t, const bench_row *row)
{
    (void)row;
    climg_desc *src = &t->src[0].desc;
    t->args.left = t->args.top = (src->height < src->width ? src->height : src->width) / 16 + 1;
    src->width -= 2 * t->args.left;
    src->height -= 2 * t->args.top;
}

static climg_status call_pad(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_pad(src[0], dst, a->left, a->top, BORDER_PARAMS(a));
}

static void padded_plane(const trial *t, place at, expected *out)
{
    const int x = at.x - t->args.left, y = at.y - t->args.top;
    expect_pixel(out, bordered_pixel(t, t->args.border, at.item, x, y), t->dst.channels);
}

static void halve_margins(op_args *a, int block_width, int block_height)
{
    a->left /= block_width;
    a->top /= block_height;
}

static void padded(const trial *t, place at, expected *out)
{
    expect_by_planes(t, at, padded_plane, halve_margins, out);
}

/* clang-format off */
const operation region_ops[] = {
    { "crop", "keep a rectangle",
      "photo.jpg part.png crop x=100 y=50 w=320 h=240",
      .options = { RECT_OPTIONS(NEED_ANY) },
      .step = crop },

    { "copy",
      .function = "climg_copy", .unary = climg_copy, .sources = 1,
      .formula = same_value, .exact = true,
      CASES({ SRC(RGB, U8), .also = WAY_OVERLAP, .selftest = "copy/rgb-u8" }, { SRC(NV12, U8) },
            { SRC(YUYV, U8) }, { SRC(I420, U8) }, { SRC(GRAY, U8) }, { SRC(RGBA, U16) },
            { SRC(BGR, S16) }, { SRC(RGB_PLANAR, F16) }, { SRC(RGBX, F32) }),
      ROWS({ "copy", POINTWISE_ROWS, WIDE_FORMATS " rgbx-f32", .core = true,
             .any_format = true }) },

    { "fill", "set the image, or a rectangle of it, to one colour",
      "photo.jpg hidden.png fill value=255,0,0 x=20 y=20 w=200 h=60",
      .options = { { "value", "the colour, in the image's own samples", PER_CHANNEL,
                     .need = NEED_ONE },
                   COLOR_OPTIONS(NEED_ONE),
                   RECT_OPTIONS(NEED_NOT) },
      .step = fill,
      .function = "climg_fill", .call = call_fill,
      .reference = filled, .exact = true, .draw = draw_fill,
      CASES({ DST(RGB, S16), .selftest = "copy/fill-rgb-s16" }, { DST(RGB, U8) }, { DST(GRAY, U8) },
            { DST(BGRA, U16) }, { DST(GRAY, F16) }, { DST(RGB_PLANAR, F32) }, { DST(NV12, U8) },
            { DST(YUYV, U8) }, { DST(I420, U8) }),
      ROWS({ "fill", POINTWISE_ROWS, WIDE_FORMATS, ROW_COLOR, .core = true, .any_format = true }) },

    { "paste", "replace a rectangle with another image",
      "photo.jpg stamped.png paste with=logo.png x=16 y=16",
      .options = { { "with", "the image to paste, which is converted to this one's layout and type",
                     TEXT("FILE"), .need = NEED_THIS },
                   { "x", "where its left edge goes", OFFSET, .preset = "0" },
                   { "y", "where its top edge goes", OFFSET, .preset = "0" },
                   VIDEO_OPTIONS },
      .step = paste, .shows_with = true },

    { "pad", "add a border",
      "photo.jpg square.png pad top=80 bottom=80 value=114",
      .options = { { "left", "columns to add on the left", OFFSET, .preset = "0",
                     .need = NEED_ANY },
                   { "top", "rows to add above", OFFSET, .preset = "0", .need = NEED_ANY },
                   { "right", "columns to add on the right", OFFSET, .preset = "0",
                     .need = NEED_ANY },
                   { "bottom", "rows to add below", OFFSET, .preset = "0", .need = NEED_ANY },
                   BORDER_OPTIONS("constant"), COLOR_OPTIONS(NEED_NOT) },
      .step = pad,
      .function = "climg_pad", .call = call_pad, .sources = 1, .size = SIZE_LARGER,
      .reference = padded, .exact = true, .draw = draw_margins,
      CASES({ SRC(GRAY, U8), BORDER(REFLECT) }, { SRC(RGB, U8), BORDER(CONSTANT) },
            { SRC(RGBA, U16), BORDER(CONSTANT) }, { SRC(GRAY, S16), BORDER(WRAP) },
            { SRC(RGB_PLANAR, F16), BORDER(REPLICATE) }, { SRC(BGRX, F32), BORDER(REFLECT) },
            { SRC(NV21, U8), BORDER(CONSTANT) }, { SRC(I420, U8), BORDER(REFLECT) },
            { SRC(I444, U8), BORDER(CONSTANT) }),
      ROWS({ "pad", TENSOR_ROWS, U8_FORMATS, ROW_COLOR, .fit = fit_margins }) },

    { 0 },
};
/* clang-format on */

/* Hue, saturation and value. */
#include "catalog/reference/angles.h"
#include "catalog/reference/sampling.h"

#include <float.h>

/* Channels 0, 1 and 2 are H, S and V, so a later step or a file must not take them for BGR. */
static climg_status convert(step *s)
{
    const climg_layout layout = step_is_bgr(s) ? s->desc.layout - 1 : s->desc.layout;
    const op_args args = { .turn = step_number(s, "turn") };
    return s->op->call(&args, (climg_image *const *)&s->src,
                       step_output_as(s, layout, s->desc.type));
}

static climg_status call_to_hsv(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_rgb_to_hsv(src[0], dst, CLIMG_WITH(climg_hsv_params, .turn = a->turn));
}

static climg_status call_from_hsv(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_hsv_to_rgb(src[0], dst, CLIMG_WITH(climg_hsv_params, .turn = a->turn));
}

static double turn_of(const trial *t)
{
    const climg_type type = t->dst.desc.type;
    return t->args.turn != 0     ? t->args.turn
           : type_is_float(type) ? 360
           : type == CLIMG_U8    ? 180
                                 : 65536;
}

static void expect_fourth(const trial *t, place at, expected *out)
{
    out->value[3] =
        t->src[0].channels == 4 ? source_sample(t, 0, at, 3) : type_white(t->dst.desc.type);
}

static void to_hsv(const trial *t, place at, expected *out)
{
    const int red = layout_is_bgr(t->src[0].desc.layout) ? 2 : 0;
    const double r = source_sample(t, 0, at, red), g = source_sample(t, 0, at, 1),
                 b = source_sample(t, 0, at, 2 - red);
    const double value = fmax(fmax(r, g), b), chroma = value - fmin(fmin(r, g), b);
    const double sixths = chroma == 0  ? 0
                          : value == r ? (g - b) / chroma + 6 * (g < b)
                          : value == g ? (b - r) / chroma + 2
                                       : (r - g) / chroma + 4;
    expect_angle(sixths / 6, 5e-7, turn_of(t), t->dst.desc.type, out, 0);
    out->value[1] = value == 0 ? 0 : type_white(t->dst.desc.type) * chroma / value;
    out->below[1] = out->above[1] = 5e-7 * fabs(out->value[1]);
    out->value[2] = value;
    /* Such a pixel is no colour. The skeletons must still agree. */
    for (int c = 0; c < 3 && (!isfinite(r + g + b) || chroma > FLT_MAX); c++)
        out->below[c] = INFINITY;
    expect_fourth(t, at, out);
}

static void from_hsv(const trial *t, place at, expected *out)
{
    const double turns = source_sample(t, 0, at, 0) / turn_of(t);
    const double saturation = source_sample(t, 0, at, 1) / type_white(t->dst.desc.type);
    const double value = source_sample(t, 0, at, 2), sixths = 6 * (turns - floor(turns));
    const double leeway = 2e-6 * fabs(value) * (1 + fabs(saturation)) * fmax(1, fabs(turns));
    for (int c = 0; c < 3; c++) {
        const int primary = layout_is_bgr(t->dst.desc.layout) ? 2 - c : c;
        const double k = fmod(sixths + 5 - 2 * primary, 6);
        out->value[c] = value * (1 - saturation * fmax(0, fmin(fmin(k, 4 - k), 1)));
        out->below[c] = out->above[c] = isfinite(leeway + turns) ? leeway : INFINITY;
    }
    expect_fourth(t, at, out);
}

static void draw_turn(trial *t, rng *random)
{
    const double turns[] = { 0, 256, 0, 1, rng_real(random, 1, 256) };
    t->args.turn = turns[t->index % LENGTH_OF(turns)];
}

/* clang-format off */
#define TURN_OPTION                                                                                \
    { "turn", "the hue of a whole turn; by default 180 for u8, 65536 for u16 and 360 for floats",  \
      NUMBER_IN(1, 65536) }

const operation hsv_ops[] = {
    { "hsv", "turn colours into hue, saturation and value",
      "photo.jpg hues.png hsv turn=256 extract channel=0",
      .options = { TURN_OPTION }, .step = convert, .makes_data = true,
      .function = "climg_rgb_to_hsv", .call = call_to_hsv, .sources = 1,
      .reference = to_hsv, .exact = true, .draw = draw_turn,
      CASES({ SRC(RGB, U8) }, { SRC(BGRA, F32), DST(RGB_PLANAR, F32) },
            { SRC(BGR, U16), DST(BGRA, U16) }),
      /* Bytes have the hues that OpenCV and NPP share. */
      ROWS({ "hsv", COLOR_ROWS, "rgb-u8", .args.turn = 256 },
           { "hsv", COLOR_ROWS, "rgb-f32" }) },

    { "from-hsv", "turn hue, saturation and value into colours",
      "photo.jpg vivid.png hsv mul value=1,1.5,1 from-hsv",
      .options = { TURN_OPTION }, .step = convert,
      .function = "climg_hsv_to_rgb", .call = call_from_hsv, .sources = 1,
      .reference = from_hsv, .exact = true, .draw = draw_turn,
      CASES({ SRC(RGB, U8) }, { SRC(RGBA, F32), DST(BGRA, F32) },
            { SRC(RGB_PLANAR, U16), DST(RGBX, U16) }),
      ROWS({ "from-hsv", COLOR_ROWS, "rgb-u8", .args.turn = 255 },
           { "from-hsv", COLOR_ROWS, "rgb-f32" }) },

    { 0 },
};
/* clang-format on */

/* Premultiplied alpha and the Porter-Duff operators. */
#include "catalog/ops/alphas.h"
#include "catalog/reference/sampling.h"

static const choice rule_choices[] = {
    { "over", CLIMG_COMPOSITE_OVER },   { "bottom-over", CLIMG_COMPOSITE_BOTTOM_OVER },
    { "in", CLIMG_COMPOSITE_IN },       { "bottom-in", CLIMG_COMPOSITE_BOTTOM_IN },
    { "out", CLIMG_COMPOSITE_OUT },     { "bottom-out", CLIMG_COMPOSITE_BOTTOM_OUT },
    { "atop", CLIMG_COMPOSITE_ATOP },   { "bottom-atop", CLIMG_COMPOSITE_BOTTOM_ATOP },
    { "xor", CLIMG_COMPOSITE_XOR },     { "plus", CLIMG_COMPOSITE_PLUS },
    { "top", CLIMG_COMPOSITE_TOP },     { "bottom", CLIMG_COMPOSITE_BOTTOM },
    { "clear", CLIMG_COMPOSITE_CLEAR }, { 0 },
};

static climg_status composite(step *s)
{
    return climg_composite(step_file(s, "with", s->desc.layout, s->desc.type), s->src,
                           step_output(s, s->desc), (climg_porter_duff)step_int(s, "rule"));
}

static void premultiplied(const trial *t, place at, expected *out)
{
    const climg_type type = t->dst.desc.type;
    const double *pixel = source_pixel(t, 0, at);
    for (int c = 0; c < 3; c++)
        out->value[c] = pixel[3] == 0 ? 0 : pixel[c] * pixel[3] / type_white(type);
    out->value[3] = pixel[3];
    out->exact = type == CLIMG_U8 || type == CLIMG_U16 || type == CLIMG_F32;
}

static void unpremultiplied(const trial *t, place at, expected *out)
{
    const climg_type type = t->dst.desc.type;
    const double *pixel = source_pixel(t, 0, at);
    for (int c = 0; c < 3; c++)
        out->value[c] = pixel[3] == 0 ? 0 : pixel[c] * type_white(type) / pixel[3];
    out->value[3] = pixel[3];
    out->exact = type == CLIMG_U8 || pixel[3] == 0 || pixel[3] == type_white(type);
}

/* Floats do not saturate, so their colours stay in proportion to alpha, as real ones do. */
static void draw_premultiplied(trial *t, rng *random)
{
    draw_alphas(t, random);
    const picture *layer = &t->src[0];
    const climg_type type = layer->desc.type;
    for (size_t s = 0; type_is_float(type) && s < picture_size(layer); s++)
        if (s % 4 < 3 && layer->samples[s | 3] != 0)
            layer->samples[s] = round_to(type, layer->samples[s] * layer->samples[s | 3]);
}

static climg_status call_composite(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_composite(src[0], src[1], dst, a->rule);
}

/* Of a pixel, Porter and Duff keep each layer where it is alone, and where it meets the other. */
static void composited(const trial *t, place at, expected *out)
{
    static const struct {
        bool top_alone, bottom_alone, top_in_both, bottom_in_both;
    } kept[] = {
        [CLIMG_COMPOSITE_CLEAR] = { 0, 0, 0, 0 },       [CLIMG_COMPOSITE_TOP] = { 1, 0, 1, 0 },
        [CLIMG_COMPOSITE_BOTTOM] = { 0, 1, 0, 1 },      [CLIMG_COMPOSITE_OVER] = { 1, 1, 1, 0 },
        [CLIMG_COMPOSITE_BOTTOM_OVER] = { 1, 1, 0, 1 }, [CLIMG_COMPOSITE_IN] = { 0, 0, 1, 0 },
        [CLIMG_COMPOSITE_BOTTOM_IN] = { 0, 0, 0, 1 },   [CLIMG_COMPOSITE_OUT] = { 1, 0, 0, 0 },
        [CLIMG_COMPOSITE_BOTTOM_OUT] = { 0, 1, 0, 0 },  [CLIMG_COMPOSITE_ATOP] = { 0, 1, 1, 0 },
        [CLIMG_COMPOSITE_BOTTOM_ATOP] = { 1, 0, 0, 1 }, [CLIMG_COMPOSITE_XOR] = { 1, 1, 0, 0 },
        [CLIMG_COMPOSITE_PLUS] = { 1, 1, 1, 1 },
    };
    const climg_porter_duff rule = t->args.rule;
    const double *top = source_pixel(t, 0, at), *bottom = source_pixel(t, 1, at);
    const double white = type_white(t->dst.desc.type);
    const double of_top =
        (kept[rule].top_alone * (white - bottom[3]) + kept[rule].top_in_both * bottom[3]) / white;
    const double of_bottom =
        (kept[rule].bottom_alone * (white - top[3]) + kept[rule].bottom_in_both * top[3]) / white;
    for (int c = 0; c < 4; c++)
        out->value[c] =
            (of_top == 0 ? 0 : of_top * top[c]) + (of_bottom == 0 ? 0 : of_bottom * bottom[c]);
    out->exact = t->dst.desc.type == CLIMG_U8;
}

/* clang-format off */
const operation alpha_ops[] = {
    { "premultiply", "multiply the colours by alpha",
      "logo.png weighted.png premultiply",
      .function = "climg_premultiply", .unary = climg_premultiply, .sources = 1,
      .reference = premultiplied, .shape_samples = draw_alphas,
      CASES({ SRC(RGBA, U8), DST(RGBX, U8) }, { SRC(BGRA, U16) }, { SRC(RGBA, F16) },
            { SRC(RGBX, S16) }),
      ROWS({ "premultiply", ARITHMETIC_ROWS, "rgba-u8" }) },

    { "unpremultiply", "divide the colours by alpha",
      "logo.png straight.png unpremultiply",
      .function = "climg_unpremultiply", .unary = climg_unpremultiply, .sources = 1,
      .reference = unpremultiplied, .shape_samples = draw_premultiplied,
      CASES({ SRC(RGBX, U8), DST(RGBA, U8) }, { SRC(BGRA, U16) }, { SRC(RGBA, F32) }),
      ROWS({ "unpremultiply", ARITHMETIC_ROWS, "rgba-u8" }) },

    { "composite", "combine premultiplied images by a Porter-Duff operator",
      "logo.png cut.png composite with=logo.png rule=xor",
      .options = { { "with", "the image on top, premultiplied like this one", TEXT("FILE"),
                     .need = NEED_THIS },
                   { "rule", "the operator", CHOICE(rule_choices), .preset = "over",
                     INTO(rule) } },
      .step = composite, .shows_with = true,
      .function = "climg_composite", .call = call_composite, .sources = 2,
      .reference = composited, .shape_samples = draw_alphas,
      CASES({ SRC(RGBX, U8) }, { SRC(BGRA, U16) }, { SRC(RGBA, F32) }),
      ROWS({ "composite", ARITHMETIC_ROWS, "rgba-u8", .args.rule = CLIMG_COMPOSITE_OVER }) },

    { 0 },
};
/* clang-format on */

/* Blending, alpha over, and copy and fill under a mask. */
#include "catalog/ops/alphas.h"
#include "catalog/reference/sampling.h"

static climg_status step_blend(step *s)
{
    const double *weights = step_list(s, "weights")->numbers;
    return climg_weighted_sum(s->src, step_operand(s), step_output(s, s->desc), weights[0],
                              weights[1], step_number(s, "offset"));
}

static climg_status replace(step *s)
{
    const climg_image *mask = layout_is_video(s->desc.layout)
                                  ? step_file(s, "mask", CLIMG_GRAY, CLIMG_TYPE_NONE)
                                  : step_file_like_src(s, "mask");
    if (!step_has(s, "with"))
        return climg_fill_masked(mask, step_output_copy(s), step_paint(s));
    const climg_image *with = step_file_as_src(s, "with");
    return climg_copy_masked(with, mask, step_output_copy(s));
}

static climg_status call_blend(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_weighted_sum(src[0], src[1], dst, a->weights[0], a->weights[1], a->offset);
}

static double weighted_sum(op_samples s)
{
    const float first = (float)s.a * (float)s.args->weights[0];
    const float second = (float)s.b * (float)s.args->weights[1];
    return (first + second) + (float)s.args->offset;
}

static void draw_weights(trial *t, rng *random)
{
    for (int i = 0; i < 2; i++)
        t->args.weights[i] = t->index % 3 ? rng_real(random, -2, 2) : 0.5;
    t->args.offset = t->index % 2 * rng_real(random, -0.5, 0.5) * type_white(t->dst.desc.type);
}

static void vary_offset(trial *t)
{
    t->args.offset = -3.5 * t->index;
}

static void layered(const trial *t, place at, expected *out)
{
    const double white = type_white(t->dst.desc.type);
    const double *top = source_pixel(t, 0, at), *bottom = source_pixel(t, 1, at);
    const double through = (t->dst.channels == 4 ? bottom[3] : white) * (1 - top[3] / white);
    const double alpha = top[3] + through;
    for (int c = 0; c < 3; c++)
        out->value[c] = top[3] == 0       ? bottom[c]
                        : top[3] == white ? top[c]
                                          : (top[c] * top[3] + bottom[c] * through) / alpha;
    out->value[3] = alpha;
    out->exact = top[3] == 0 || top[3] == white;
}

/* The mask is the last source. Shared chroma is the mean over its pixels, rounded to a level. */
static void expect_masked(const trial *t, int mask, place at, const double *fresh, expected *out)
{
    const double *old = picture_read(&t->dst, at);
    place block[4];
    const int members = block_members(t->dst.desc, at, block);
    for (int c = 0; c < t->dst.channels; c++) {
        out->value[c] = source_sample(t, mask, at, c) != 0 ? fresh[c] : old[c];
        if (c == 0 || members == 1)
            continue;
        double sum = 0;
        for (int m = 0; m < members; m++)
            sum += source_sample(t, mask, block[m], c) != 0 ? fresh[c] : old[c];
        out->value[c] = nearest_level(t->dst.desc.layout, sum / members);
    }
}

static void copied_under_mask(const trial *t, place at, expected *out)
{
    expect_masked(t, 1, at, source_pixel(t, 0, at), out);
}

static climg_status call_fill(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_fill_masked(src[0], dst, a->value);
}

static void filled_under_mask(const trial *t, place at, expected *out)
{
    climg_scalar value = t->args.value;
    for (int c = 0; c < 3; c++)
        value.v[c] = nearest_level(t->dst.desc.layout, value.v[c]);
    expect_masked(t, 0, at, value.v, out);
}

static void clear_half_of_mask(trial *t, rng *random)
{
    const picture *mask = &t->src[t->src[1].samples ? 1 : 0];
    for (size_t i = 0; t->pixels != PATTERN_FLAT && i < picture_size(mask); i++)
        mask->samples[i] *= rng_one_in(random, 2);
}

/* Half of the pixels, in patches, as a segmentation would give. */
static double patches(const trial *t, int source, place at)
{
    (void)t, (void)source;
    return (at.x / 50 + at.y / 50) % 2 * 255;
}

#define MASK(source) SRC_AT(source, GRAY, U8), .paint = patches, .first_painted = (source)

/* clang-format off */
const operation composite_ops[] = {
    { "blend", "take a weighted sum with an image or a constant",
      "photo.jpg faded.png blend with=other.png weights=0.7,0.3",
      .options = { OPERAND_OPTIONS,
                   { "weights", "of this image and of the second", NUMBERS(2, 2),
                     .preset = "0.5,0.5" },
                   { "offset", "what to add to the sum", NUMBER, .preset = "0" } },
      .step = step_blend, .shows_with = true,
      .function = "climg_weighted_sum", .call = call_blend, .sources = 2,
      .formula = weighted_sum, .exact = true, .draw = draw_weights, .vary = vary_offset,
      CASES({ SRC(RGB, U8), .args.weights = { 0.7, 0.45 },
              .selftest = "arithmetic/weighted-sum-rgb-u8" },
            { SRC(GRAY, F32) }, { SRC(RGBA, S16), SRC_AT(1, GRAY, S16) }, { SRC(GRAY, F16) }),
      ROWS({ "weighted-sum", ARITHMETIC_ROWS, "gray-u8 rgb-u8 gray-f32",
             .args.weights = { 0.4, 0.6 }, .tolerance = 1 }) },

    { "alpha-over",
      .function = "climg_alpha_over", .binary = climg_alpha_over, .sources = 2,
      .reference = layered, .shape_samples = draw_alphas,
      CASES({ SRC(RGBA, U8), .selftest = "composite/over-rgba-u8" },
            { SRC(BGRA, U16), SRC_AT(1, BGR, U16), DST(BGR, U16) }, { SRC(RGBA, F32) },
            { SRC(RGBA, F16), SRC_AT(1, RGB_PLANAR, F16), DST(RGB_PLANAR, F16) },
            { SRC(BGRA, S16) }),
      ROWS({ "alpha-over", ARITHMETIC_ROWS, "rgba-u8 rgba-f32", .tolerance = 1 }) },

    { "replace", "copy an image or a colour to where a mask is not 0",
      "photo.jpg marked.png replace mask=mask.png value=255,0,0",
      .options = { { "mask", "a u8 image of the same size", TEXT("FILE"), .need = NEED_THIS },
                   OPERAND_OPTIONS, COLOR_OPTIONS(NEED_ONE) },
      .step = replace, .shows_with = true,
      .function = "climg_copy_masked", .binary = climg_copy_masked, .sources = 2,
      .writes_part = true,
      .reference = copied_under_mask, .exact = true, .shape_samples = clear_half_of_mask,
      CASES({ SRC(RGB, U8), SRC_AT(1, GRAY, U8) }, { SRC(RGBA, F32), SRC_AT(1, RGBA, U8) },
            { SRC(RGB_PLANAR, F16), SRC_AT(1, GRAY, U8) }, { SRC(GRAY, U8) },
            { SRC(NV12, U8), SRC_AT(1, GRAY, U8) }, { SRC(UYVY, U8), SRC_AT(1, GRAY, U8) }),
      ROWS({ "copy-masked", ARITHMETIC_ROWS, USUAL_FORMATS, MASK(1) },
           { "copy-masked-frame", VIDEO_ROWS, "nv12-u8", MASK(1), .even = true }) },

    { "fill-masked",
      .function = "climg_fill_masked", .call = call_fill, .sources = 1, .writes_part = true,
      .reference = filled_under_mask, .exact = true, .shape_samples = clear_half_of_mask,
      CASES({ SRC(GRAY, U8), DST(RGB, S16) }, { SRC(RGB, U8) },
            { SRC(GRAY, U8), DST(P010, U16) }),
      ROWS({ "fill-masked", ARITHMETIC_ROWS, U8_FORMATS, MASK(0), ROW_COLOR }) },

    { 0 },
};
/* clang-format on */

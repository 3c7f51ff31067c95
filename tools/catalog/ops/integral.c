#include "catalog/op.h"

#include <stdlib.h>

static climg_status integral(step *s)
{
    const climg_type usual = type_is_float(s->desc.type) ? CLIMG_F32 : CLIMG_S32;
    climg_image *dst =
        step_output_as(s, s->desc.layout, (climg_type)step_int_or(s, "type", (int)usual));
    return (step_int(s, "squares") ? climg_integral_squares : climg_integral)(s->src, dst);
}

/* Floats are cut to a multiple of this. It is 1 for integers, and NaN if a sample is not finite. */
static double unit_of(const picture *src, int item, int c)
{
    if (!type_is_float(src->desc.type))
        return 1;
    double peak = FLT_MIN / 2;
    for (place at = { item, 0, 0 }; at.y < src->desc.height; at.y++)
        for (at.x = 0; at.x < src->desc.width; at.x++) {
            const double v = picture_read(src, at)[c];
            if (!isfinite(v))
                return NAN;
            peak = fmax(peak, fabs(v));
        }
    return ldexp(1, ilogb(peak) + ilogb((double)src->desc.width * src->desc.height) - 61);
}

static double wrapped(int64_t sum)
{
    const int64_t low = sum & UINT32_MAX;
    return (double)(low > INT32_MAX ? low - UINT32_MAX - 1 : low);
}

/* A double would not hold every sum. */
static void sum_channel(const picture *src, bool squares, int item, int c, picture *out)
{
    const double unit = unit_of(src, item, c);
    int64_t *above = zeroed((size_t)src->desc.width * sizeof *above);
    for (place at = { item, 0, 0 }; at.y < src->desc.height; at.y++) {
        int64_t left = 0;
        for (at.x = 0; at.x < src->desc.width; at.x++) {
            const double v = picture_read(src, at)[c];
            left += isnan(unit) ? 0 : (int64_t)(squares ? v * v : v / unit);
            const int64_t sum = above[at.x] += left;
            picture_at(out, item, at.x, at.y)[c] =
                out->desc.type == CLIMG_S32 ? wrapped(sum) : (double)(float)sum * unit;
        }
    }
    free(above);
}

static void sum_all(const trial *t, bool squares, picture *out)
{
    for (int item = 0; item < out->desc.count; item++)
        for (int c = 0; c < out->channels; c++)
            sum_channel(&t->src[0], squares, item, c, out);
}

static void summed(const trial *t, picture *out)
{
    sum_all(t, false, out);
}

static void summed_squares(const trial *t, picture *out)
{
    sum_all(t, true, out);
}

static const choice sum_choices[] = { { "s32", CLIMG_S32 }, { "f32", CLIMG_F32 }, { 0 } };

/* clang-format off */
const operation integral_ops[] = {
    { "integral", "sum all from the top left corner to each pixel, itself included",
      "gray.png sums.npy integral",
      .options = { { "type", "s32 wraps around past 2^31, which keeps the sums of boxes right "
                     "(default: f32 for floats, else s32)", CHOICE(sum_choices) },
                   { "squares", "sum the samples' squares", BOOLEAN, .preset = "0" } },
      .step = integral, .makes_data = true,
      .function = "climg_integral", .unary = climg_integral, .sources = 1,
      .whole = summed, .exact = true,
      CASES({ SRC(GRAY, U8), DST(GRAY, S32), .selftest = "integral/gray-u8" },
            { SRC(RGB_PLANAR, F32) }, { SRC(RGBA, S32) }, { SRC(GRAY, U8), DST(GRAY, F32) }),
      ROWS({ "integral", STATISTICS_ROWS, "gray-u8", .dst.type = CLIMG_S32, .level = 1 },
           { "integral-color", STATISTICS_ROWS, "rgb-u8", .dst.type = CLIMG_S32, .level = 1 },
           { "integral-f32", STATISTICS_ROWS, "gray-u8 gray-f32", .dst.type = CLIMG_F32,
             .peer = "integral", .level = 1e3, .float_level = 4 }) },

    { "integral of squares",
      .function = "climg_integral_squares", .unary = climg_integral_squares, .sources = 1,
      .whole = summed_squares, .exact = true,
      CASES({ SRC(GRAY, S16), DST(GRAY, F32), .selftest = "integral/squares-s16" },
            { SRC(RGB, U8), DST(RGB, S32) }) },

    { 0 },
};
/* clang-format on */

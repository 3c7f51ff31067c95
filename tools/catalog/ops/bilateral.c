/* Smoothing that keeps edges. */
#include "catalog/ops/windows.h"

#include <string.h>

static climg_status call_bilateral(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_bilateral(src[0], dst, a->sigma, a->sigma_range, a->width, BORDER_PARAMS(a));
}

static double bell(double offset, double sigma)
{
    return exp(-0.5 * pow(offset / sigma, 2));
}

static void blended(const trial *t, place at, expected *out)
{
    const int radius = t->args.width / 2, colours = t->dst.channels < 3 ? t->dst.channels : 3;
    double centre[4] = { 0 }, sums[3] = { 0 }, total = 0;
    memcpy(centre, source_pixel(t, 0, at), (size_t)t->dst.channels * sizeof *centre);
    for (int i = 0; i < tap_count(t); i++) {
        const int x = i % t->args.width - radius, y = i / t->args.width - radius;
        const double *pixel = tap(t, at, i);
        double distance = 0;
        for (int c = 0; c < colours; c++)
            distance += fabs(pixel[c] - centre[c]);
        if (x * x + y * y > radius * radius || !isfinite(distance))
            continue;
        const double weight =
            bell(hypot(x, y), t->args.sigma) * bell(distance, t->args.sigma_range);
        for (int c = 0; c < colours; c++)
            sums[c] += weight * pixel[c];
        total += weight;
    }
    for (int c = 0; c < t->dst.channels; c++)
        out->value[c] = c < colours && total > 0 ? sums[c] / total : centre[c];
}

/* Windows shrink on large images, where the reference would be slow. */
static void draw_disc(trial *t, rng *random)
{
    static const int sizes[] = { 5, CLIMG_MAX_BILATERAL_WINDOW, 3, 9, 33, 7, 17 };
    const climg_desc src = t->src[0].desc;
    const int size = sizes[t->index % LENGTH_OF(sizes)];
    const bool is_slow = (double)src.width * src.height * src.count * size * size > 1e6;
    t->args.width = t->args.height = is_slow ? 3 : size;
    t->args.sigma = rng_real(random, 0.3, size);
    t->args.sigma_range = type_white(src.type) * exp2(rng_real(random, -5, 1));
    draw_window(t, random);
}

static void vary_disc(trial *t)
{
    t->args.width = t->args.height = 3 + 2 * (t->index % 3);
    t->args.sigma = 1.5;
    t->args.sigma_range = 60 + 25 * t->index;
}

static void fit_range(trial *t, const bench_row *row)
{
    t->args.sigma = row->args.width / 3.0;
    t->args.sigma_range = 0.2 * type_white(t->dst.desc.type);
}

#define DISC(side) WINDOW_ROW("bilateral", side), .fit = fit_range, .tolerance = 1

/* clang-format off */
const operation bilateral_ops[] = {
    { "bilateral", "smooth, but not across edges",
      "photo.jpg smooth.png bilateral size=9 sigma=3 range=40",
      .options = { { "sigma", "how far weights reach, in pixels", NUMBER_IN(0, FLT_MAX),
                     .nonzero = true, .preset = "3", INTO(sigma) },
                   { "range", "how far weights reach in value, in levels", NUMBER_IN(0, 1e30),
                     .nonzero = true, .need = NEED_THIS, INTO(sigma_range) },
                   { "size", "the disc's diameter; by default about 3 sigma",
                     WHOLE(0, CLIMG_MAX_BILATERAL_WINDOW), INTO(width) },
                   BORDER_OPTIONS("replicate") },
      .function = "climg_bilateral", .call = call_bilateral, .sources = 1,
      .reference = blended, .draw = draw_disc, .vary = vary_disc,
      CASES({ SRC(RGB, U8), .selftest = "filter/bilateral-rgb-u8" }, { SRC(GRAY, F32) },
            { SRC(RGBA, U16) }, { SRC(RG, F16) }),
      ROWS({ "bilateral-5", FILTER_ROWS, "gray-u8 rgb-u8 gray-f32 rgb-f32", DISC(5) },
           { "bilateral-15", FILTER_ROWS, "gray-u8 rgb-u8", DISC(15) }) },

    { 0 },
};
/* clang-format on */

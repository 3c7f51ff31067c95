/* The box and Gaussian filters. */
#include "catalog/ops/windows.h"
#include "catalog/reference/frames.h"

static climg_status gaussian(step *s)
{
    const climg_border_params border = step_border(s);
    const int size = step_int(s, "size");
    const double sigma = step_has(s, "sigma") ? step_number(s, "sigma") : 0.15 * size + 0.35;
    return climg_gaussian(s->src, step_output(s, s->desc), sigma, size, &border);
}

static void boxed_plane(const trial *t, place at, expected *out)
{
    blend sum = { .of = &t->src[0] };
    out->exact = !type_is_float(t->dst.desc.type) && !layout_has_alpha(t->dst.desc.layout);
    for (int i = 0; i < tap_count(t); i++)
        blend_add(&sum, tap(t, at, i), out->exact ? 1 : 1.0 / tap_count(t));
    if (!out->exact)
        blend_expect(&sum, out);
    for (int c = 0; out->exact && c < t->dst.channels; c++)
        out->value[c] = sum.plain[c] / tap_count(t);
}

/* The odd length nearest to half. */
static void halve_box(op_args *a, int block_width, int block_height)
{
    a->width = block_width > 1 ? a->width / 4 * 2 + 1 : a->width;
    a->height = block_height > 1 ? a->height / 4 * 2 + 1 : a->height;
}

static void boxed(const trial *t, place at, expected *out)
{
    expect_by_planes(t, at, boxed_plane, halve_box, out);
}

static void vary_box(trial *t)
{
    t->args.width = 2 + 9 * t->index;
    t->args.height = 6 - t->index;
}

static climg_status call_gaussian(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_gaussian(src[0], dst, a->sigma, a->width, BORDER_PARAMS(a));
}

static void gaussian_weights(int size, double sigma, double *weights)
{
    double total = 0;
    for (int i = 0, offset = -size / 2; i < size; i++, offset++)
        total += weights[i] = exp(-offset * offset / (2 * sigma * sigma));
    for (int i = 0; i < size; i++)
        weights[i] /= total;
}

static void blurred_plane(const trial *t, place at, expected *out)
{
    const op_args *a = &t->args;
    const int width = a->width, height = a->height;
    double across[CLIMG_MAX_WINDOW], down[CLIMG_MAX_WINDOW];
    gaussian_weights(width, a->sigma, across);
    gaussian_weights(height, a->sigma_down > 0 ? a->sigma_down : a->sigma, down);
    blend sum = { .of = &t->src[0] };
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            blend_add(&sum, tap(t, at, y * width + x), across[x] * down[y]);
    blend_expect(&sum, out);
}

static void halve_gaussian(op_args *a, int block_width, int block_height)
{
    a->width = 2 * (int)ceil((a->width - 1) / 2.0 / block_width) + 1;
    a->height = 2 * (int)ceil((a->height - 1) / 2.0 / block_height) + 1;
    a->sigma_down = a->sigma / block_height;
    a->sigma /= block_width;
}

static void blurred(const trial *t, place at, expected *out)
{
    expect_by_planes(t, at, blurred_plane, halve_gaussian, out);
}

static void draw_gaussian(trial *t, rng *random)
{
    draw_window(t, random);
    if (t->row->args.width == 0)
        t->args.width = t->args.height = tap_count(t) > 200 ? 19 : 9;
    t->args.sigma = t->args.width * rng_real(random, 0.15, 0.4);
}

static void vary_gaussian(trial *t)
{
    t->args.width = t->args.height = t->args.width ? t->args.width : 9;
    t->args.sigma = 0.8 + 0.3 * t->index;
}

/* The sigma of NPP's built-in Gaussians, and the weights for peers that want them. */
static void fit_gaussian(trial *t, const bench_row *row)
{
    double exact[CLIMG_MAX_WINDOW];
    float *weights = t->extra = zeroed(sizeof(float) * CLIMG_MAX_WINDOW);
    t->args.sigma = 0.4 + (row->args.width - 1) * 0.3;
    t->args.across = t->args.down = weights;
    gaussian_weights(t->args.width, t->args.sigma, exact);
    for (int i = 0; i < t->args.width; i++)
        weights[i] = (float)exact[i];
}

#define BLUR .fit = fit_gaussian, .tolerance = 1

/* clang-format off */
const operation smooth_ops[] = {
    { "box", "take the mean of a window",
      "photo.jpg soft.png box size=15",
      .options = { RECTANGLE_OPTIONS(CLIMG_MAX_WINDOW) },
      .step = step_over_rectangle,
      .function = "climg_box", .window = climg_box, .sources = 1,
      .reference = boxed, .draw = draw_window, .vary = vary_box,
      CASES({ SRC(GRAY, U8), .selftest = "filter/box-gray-u8" }, { SRC(RGB, S16) },
            { SRC(RGBA, U8) }, { SRC(RGB, U8), SQUARE(3) }, { SRC(GRAY, F32) }, { SRC(BGRA, U16) },
            { SRC(RGB_PLANAR, U16), SQUARE(3) }, { SRC(RGBX, U8), SQUARE(5) },
            { SRC(RGB, F16), SQUARE(7) }, { SRC(NV12, U8) }),
      ROWS({ "box-3", FILTER_ROWS, "gray-u8 rgb-u8 gray-f32", WINDOW_ROW("box", 3) },
           { "box-31", FILTER_ROWS, "gray-u8 rgb-u8 gray-f32", WINDOW_ROW("box", 31) },
           { "box-101", FILTER_ROWS, "gray-u8", WINDOW_ROW("box", 101) }) },

    { "gaussian", "blur with Gaussian weights",
      "photo.jpg soft.png gaussian sigma=2",
      .options = { { "sigma", "the deviation in pixels; by default, OpenCV's 0.15 size + 0.35",
                     NUMBER_IN(0, FLT_MAX), .nonzero = true, .need = NEED_ANY },
                   { "size", "the window's side; by default, 2 ceil(3 sigma) + 1",
                     WHOLE(1, CLIMG_MAX_WINDOW), .odd = true, .need = NEED_ANY },
                   BORDER_OPTIONS("replicate") },
      .step = gaussian,
      .function = "climg_gaussian", .call = call_gaussian, .sources = 1,
      .reference = blurred, .draw = draw_gaussian, .vary = vary_gaussian,
      CASES({ SRC(RGB, U8), SQUARE(5), .selftest = "filter/gaussian-rgb-u8" },
            { SRC(RGBA, U16), .selftest = "filter/gaussian-rgba-u16" },
            { SRC(GRAY, F32), SQUARE(7) }, { SRC(BGRA, U8), SQUARE(3) }, { SRC(RGB_PLANAR, F16) },
            { SRC(RGBA, F32), SQUARE(5) }, { SRC(GRAY, S16), SQUARE(5) },
            { SRC(P010, U16), .also = WAY_OVERLAP, .selftest = "filter/gaussian-p010" },
            { SRC(I422, U8), SQUARE(3) }),
      ROWS({ "gaussian-5", FILTER_ROWS, USUAL_FORMATS " rgb-u8-roi rgb-f32",
             WINDOW_ROW("gaussian", 5), BLUR, .tunes = "filter" },
           { "gaussian-15", FILTER_ROWS, "gray-u8 rgb-u8 gray-f32", WINDOW_ROW("gaussian", 15),
             BLUR },
           { "gaussian-nv12", VIDEO_ROWS, "nv12-u8", SQUARE(15), BLUR, .even = true },
           { "gaussian-127", FILTER_ROWS, "gray-u8", WINDOW_ROW(NULL, 127), BLUR },
           { "gaussian-1023", FILTER_ROWS, "gray-u8", WINDOW_ROW(NULL, 1023), BLUR }) },

    { 0 },
};
/* clang-format on */

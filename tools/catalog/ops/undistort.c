/* The warp that undoes a lens. */
#include "catalog/ops/lens.h"
#include "catalog/ops/warps.h"

#include <string.h>

climg_status undistort_by(const double numbers[LENS_NUMBERS], const climg_image *src,
                          climg_image *dst, const climg_warp_params *params)
{
    const double *c = numbers + LENS_CAMERA, *d = numbers + LENS_DISTORTION;
    const double *n = numbers + LENS_NEW_CAMERA;
    const climg_lens lens = {
        sizeof lens, { c[0], c[1], c[2], c[3] }, d[0], d[1], d[2], d[3], d[4]
    };
    return climg_undistort(src, dst, &lens, &(climg_camera){ n[0], n[1], n[2], n[3] }, params);
}

void lens_source(const double numbers[LENS_NUMBERS], double x, double y, double position[2])
{
    const double *c = numbers + LENS_CAMERA, *d = numbers + LENS_DISTORTION;
    const double *n = numbers + LENS_NEW_CAMERA;
    const double u = (x - n[2]) / n[0], v = (y - n[3]) / n[1], r = u * u + v * v;
    const double radial = 1 + d[0] * r + d[1] * r * r + d[4] * r * r * r;
    position[0] = c[2] + c[0] * (u * radial + 2 * d[2] * u * v + d[3] * (r + 2 * u * u));
    position[1] = c[3] + c[1] * (v * radial + 2 * d[3] * u * v + d[2] * (r + 2 * v * v));
}

void lens_maps(const double numbers[LENS_NUMBERS], int width, int height, float *maps)
{
    const size_t plane = (size_t)width * (size_t)height;
    double position[2];
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, maps++) {
            lens_source(numbers, x, y, position);
            maps[0] = (float)position[0];
            maps[plane] = (float)position[1];
        }
}

static void copy_list(const step *s, const char *name, double *to)
{
    const option_value *list = step_list(s, name);
    memcpy(to, list->numbers, (size_t)list->count * sizeof *to);
}

static climg_status undistort(step *s)
{
    double numbers[LENS_NUMBERS] = { 0 };
    copy_list(s, "camera", numbers + LENS_CAMERA);
    copy_list(s, "distortion", numbers + LENS_DISTORTION);
    copy_list(s, step_has(s, "new") ? "new" : "camera", numbers + LENS_NEW_CAMERA);
    const climg_warp_params params = step_warp_params(s);
    climg_image *dst = step_output_sized(s, step_int_or(s, "w", s->desc.width),
                                         step_int_or(s, "h", s->desc.height));
    return undistort_by(numbers, s->src, dst, &params);
}

static climg_status call_undistort(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return undistort_by(a->matrix, src[0], dst, WARP_PARAMS(a));
}

static void through_lens(const trial *t, place at, expected *out)
{
    double position[2];
    lens_source(t->args.matrix, at.x, at.y, position);
    expect_warped(t, at.item, position[0], position[1], out);
}

/* A wide lens, a little off centre. */
static void fit_camera(climg_desc desc, double *camera)
{
    const double focal = 0.7 * (desc.width + desc.height) / 2 + 1;
    memcpy(camera, (double[]){ focal, 1.01 * focal, 0.49 * desc.width, 0.52 * desc.height },
           4 * sizeof *camera);
}

static void fit_lens(trial *t, double k1)
{
    fit_camera(t->src[0].desc, t->args.matrix + LENS_CAMERA);
    fit_camera(t->dst.desc, t->args.matrix + LENS_NEW_CAMERA);
    memcpy(t->args.matrix + LENS_DISTORTION, (double[]){ k1, 0.02, 1e-3, -2e-3, -3e-3 },
           5 * sizeof k1);
}

static void draw_lens(trial *t, rng *random)
{
    fit_lens(t, rng_real(random, -0.2, 0.2));
    for (int i = 0; i < LENS_NUMBERS; i++)
        t->args.matrix[i] *= rng_real(random, 0.9, 1.1);
}

static void vary_lens(trial *t)
{
    fit_lens(t, t->index % 2 ? -0.15 : 0.1);
}

static void fit_barrel(trial *t, const bench_row *row)
{
    fit_lens(t, row->amount);
}

/* clang-format off */
const operation undistort_ops[] = {
    { "undistort", "remove a lens's distortion, by OpenCV's coefficients",
      "photo.jpg straight.png undistort camera=520,520,319.5,239.5 distortion=-0.2,0.05,0,0,0",
      .options = { { "camera", "the focal lengths and the principal point, in pixels", NUMBERS(4, 4),
                     .shape = "FX,FY,CX,CY", .need = NEED_THIS },
                   { "distortion", "the radial and tangential coefficients", NUMBERS(4, 5),
                     .shape = "K1,K2,P1,P2[,K3]", .need = NEED_THIS },
                   { "new", "the result's camera; by default, the same", NUMBERS(4, 4),
                     .shape = "FX,FY,CX,CY" },
                   { "w", "the new width; by default, the old", SIDE },
                   { "h", "the new height; by default, the old", SIDE },
                   WARP_OPTIONS },
      .step = undistort,
      .function = "climg_undistort", .call = call_undistort, .sources = 1, .size = SIZE_ANY,
      .reference = through_lens, .draw = draw_lens, .vary = vary_lens,
      CASES({ SRC(GRAY, F32), .selftest = "warp/undistort-gray-f32" }, { SRC(RGB, U8) },
            { SRC(GRAY, U16), FILTER(CUBIC), BORDER(KEEP) }),
      ROWS({ "undistort", GEOMETRY_ROWS, USUAL_FORMATS, WARP_ROW(LINEAR), .fit = fit_barrel,
             .amount = -0.12 }) },

    { 0 },
};
/* clang-format on */

/* Warps by a matrix or by maps. Rotation's cases cover more formats and borders. */
#include "catalog/ops/warps.h"

#include <string.h>

/* clang-format off */
#define MATRIX_OPTIONS(count, letters)                                                             \
    { "matrix", "by rows, from source to destination", NUMBERS(count, count), .shape = (letters),  \
      .need = NEED_THIS },                                                                         \
    { "inverse", "the matrix maps destination to source", BOOLEAN, .preset = "0" },                \
    { "w", "the new width; by default, the old", SIDE },                                           \
    { "h", "the new height; by default, the old", SIDE },                                          \
    WARP_OPTIONS
/* clang-format on */

climg_warp_params step_warp_params(step *s)
{
    const climg_border_params border = step_border(s);
    climg_warp_params params = CLIMG_INIT(climg_warp_params);
    params.filter = step_filter(s);
    params.border = border.border;
    params.value = border.value;
    return params;
}

static climg_status warp_by_matrix(step *s)
{
    const option_value *matrix = step_list(s, "matrix");
    climg_warp_params params = step_warp_params(s);
    params.inverse = step_int(s, "inverse");
    climg_image *dst = step_output_sized(s, step_int_or(s, "w", s->desc.width),
                                         step_int_or(s, "h", s->desc.height));
    return (matrix->count == 6 ? climg_affine : climg_perspective)(s->src, dst, matrix->numbers,
                                                                   &params);
}

static climg_status remap(step *s)
{
    const climg_warp_params params = step_warp_params(s);
    const climg_image *map_x = step_file(s, "x", CLIMG_LAYOUT_NONE, CLIMG_TYPE_NONE);
    const climg_image *map_y = step_file(s, "y", CLIMG_LAYOUT_NONE, CLIMG_TYPE_NONE);
    const climg_desc size = climg_image_desc(map_x);
    return climg_remap(s->src, map_x, map_y, step_output_sized(s, size.width, size.height),
                       &params);
}

static climg_status call_affine(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_affine(src[0], dst, a->matrix, WARP_PARAMS(a));
}

static climg_status call_batch(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_affine_batch(src[0], dst, a->matrix, a->count, WARP_PARAMS(a));
}

static climg_status call_perspective(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_perspective(src[0], dst, a->matrix, WARP_PARAMS(a));
}

static climg_status call_remap(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_remap(src[0], src[1], src[2], dst, WARP_PARAMS(a));
}

/* Without the inverse flag, a pixel's source is two equations in two unknowns. */
static void expect_mapped(const trial *t, const double *m, const double *last, place at,
                          expected *out)
{
    const double u = at.x, v = at.y;
    if (t->args.inverse) {
        const double w = last[0] * u + last[1] * v + last[2];
        expect_warped(t, at.item, (m[0] * u + m[1] * v + m[2]) / w,
                      (m[3] * u + m[4] * v + m[5]) / w, out);
        return;
    }
    const double a = m[0] - u * last[0], b = m[1] - u * last[1], e = u * last[2] - m[2];
    const double c = m[3] - v * last[0], d = m[4] - v * last[1], f = v * last[2] - m[5];
    expect_warped(t, at.item, (e * d - b * f) / (a * d - b * c), (a * f - e * c) / (a * d - b * c),
                  out);
}

static void by_matrix(const trial *t, place at, expected *out)
{
    expect_mapped(t, t->args.matrix, t->args.matrix + 6, at, out);
}

static void by_own_matrix(const trial *t, place at, expected *out)
{
    if (at.item < t->args.count)
        expect_mapped(t, &t->args.matrix[(size_t)at.item * 6], (double[]){ 0, 0, 1 }, at, out);
    else
        out->untouched = true;
}

static void by_maps(const trial *t, place at, expected *out)
{
    expect_warped(t, at.item, *source_pixel(t, 1, at), *source_pixel(t, 2, at), out);
}

/* Two rows that keep much of a picture in view, even a long thin one. */
static void draw_rows(const trial *t, rng *random, double *m)
{
    const double size[2] = { t->src[0].desc.width, t->src[0].desc.height };
    const double zoom = rng_one_in(random, 5) ? 4 : 1, sign = rng_one_in(random, 4) ? -1 : 1;
    for (int r = 0; r < 2; r++, m += 3) {
        m[r] = rng_real(random, 0.7, 1.4) * (r ? 1 : sign) * (t->args.inverse ? zoom : 1 / zoom);
        m[1 - r] = rng_real(random, -0.6, 0.6) * fmin(1, size[r] / size[1 - r]) / zoom;
        m[2] = rng_real(random, -3, 3) + (m[r] < 0 ? size[r] : 0);
    }
}

static void draw_affine(trial *t, rng *random)
{
    t->args.inverse = rng_int(random, 0, 1);
    draw_rows(t, random, t->args.matrix);
    t->args.matrix[8] = 1;
}

static void reshape_batch(trial *t, rng *random)
{
    t->dst.desc.count = rng_int(random, 1, MAX_MATRICES);
    t->src[0].desc.count = t->index % 2 ? 1 : t->dst.desc.count;
}

static void draw_batch(trial *t, rng *random)
{
    t->args.inverse = rng_int(random, 0, 1);
    t->args.count = t->dst.desc.count - (t->index % 5 == 2);
    for (size_t i = 0; i < MAX_MATRICES; i++)
        draw_rows(t, random, t->args.matrix + 6 * i);
}

static void draw_perspective(trial *t, rng *random)
{
    const climg_desc src = t->src[0].desc, dst = t->dst.desc;
    const double side = 8 * fmax(fmax(src.width, src.height), fmax(dst.width, dst.height)) + 32;
    draw_affine(t, random);
    t->args.matrix[6] = rng_real(random, -0.3, 0.3) / side;
    t->args.matrix[7] = rng_real(random, -0.3, 0.3) / side;
    for (int i = 0; i < 9; i++)
        t->args.matrix[i] *= t->index % 3 ? 1 : -1e-40;
}

static void size_maps(trial *t, rng *random)
{
    t->args.inverse = rng_int(random, 0, 1);
    for (int i = 1; i <= 2; i++)
        t->src[i].desc = (climg_desc){ t->dst.desc.width, t->dst.desc.height, CLIMG_GRAY, CLIMG_F32,
                                       t->index % 2 ? 1 : t->dst.desc.count };
}

static void draw_maps(trial *t, rng *random)
{
    const double spill = t->index % 3 == 2 ? 0 : 3;
    for (int i = 1; i <= 2; i++) {
        const int size = i == 1 ? t->src[0].desc.width : t->src[0].desc.height;
        for (size_t s = 0; s < picture_size(&t->src[i]); s++)
            t->src[i].samples[s] = round_to(CLIMG_F32, rng_real(random, -spill, size - 1 + spill));
    }
}

/* Three rows for a perspective map, or two affine maps. */
static void vary_matrix(trial *t)
{
    static const double m[12] = { 0.9, 0.2, -1.3, -0.1, 1.1, 0.7, 2e-4, -3e-4, 1, 1, 0.01, 0 };
    memcpy(t->args.matrix, m, sizeof m);
    t->args.inverse = t->index % 2;
    t->args.count = t->dst.desc.count;
}

/* The inverse of a shear and a stretch, and of a tilt by the row's amount. */
static void fit_matrix(trial *t, const bench_row *row)
{
    const double tilt = row->amount / t->dst.desc.width;
    const double m[9] = {
        0.9, 0.15, 12.3, -0.05, 0.95, 0.04 * t->dst.desc.height, tilt, tilt / 2, 1
    };
    const double determinant = m[0] * (m[4] - m[5] * m[7]) - m[1] * (m[3] - m[5] * m[6]) +
                               m[2] * (m[3] * m[7] - m[4] * m[6]);
    for (int i = 0; i < 9; i++) {
        const int r1 = (i + 1) % 3 * 3, r2 = (i + 2) % 3 * 3;
        const int c1 = (i / 3 + 1) % 3, c2 = (i / 3 + 2) % 3;
        t->args.matrix[i] = (m[r1 + c1] * m[r2 + c2] - m[r1 + c2] * m[r2 + c1]) / determinant;
    }
}

/* The maps undo a lens's barrel distortion. */
static double barrel_map(const trial *t, int source, place at)
{
    const double half_x = t->dst.desc.width / 2.0, half_y = t->dst.desc.height / 2.0;
    const double dx = at.x - half_x, dy = at.y - half_y;
    const double pull = 1 - 0.08 * (dx * dx + dy * dy) / (half_x * half_x + half_y * half_y);
    return source == 1 ? half_x + dx * pull : half_y + dy * pull;
}

#define MAPS SRC_AT(1, GRAY, F32), SRC_AT(2, GRAY, F32)

/* clang-format off */
const operation warp_ops[] = {
    { "affine", "shift, scale, turn and shear by a 2x3 matrix",
      "photo.jpg slanted.png affine matrix=1,0.3,-20,0,1,0 filter=cubic",
      .options = { MATRIX_OPTIONS(6, "A,B,C,D,E,F") },
      .step = warp_by_matrix,
      .function = "climg_affine", .call = call_affine, .sources = 1, .size = SIZE_ANY,
      .reference = by_matrix, .draw = draw_affine, .vary = vary_matrix,
      CASES({ SRC(RGB, U8), FILTER(CUBIC), .selftest = "warp/affine-cubic-rgb-u8" },
            { SRC(RGB, F32), FILTER(CUBIC), .selftest = "warp/affine-cubic-rgb-f32" },
            { SRC(GRAY, U8), FILTER(CUBIC) }, { SRC(RGBA, U8), FILTER(CUBIC) }, { SRC(RGB, U8) },
            { SRC(RGBX, U8) }, { SRC(RGBX, U8), FILTER(CUBIC) }, { SRC(GRAY, F16), FILTER(CUBIC) },
            { SRC(BGRX, S16), FILTER(CUBIC), BORDER(KEEP) }, { SRC(RGBX, F32) }),
      ROWS({ "affine", GEOMETRY_ROWS, "gray-u8 rgb-u8 gray-f32", WARP_ROW(LINEAR),
             .fit = fit_matrix }) },

    { "affine-batch",
      .options = { WARP_OPTIONS },
      .function = "climg_affine_batch", .call = call_batch, .sources = 1, .size = SIZE_ANY,
      .fills_batch = true,
      .reference = by_own_matrix, .reshape = reshape_batch, .draw = draw_batch, .vary = vary_matrix,
      CASES({ SRC(GRAY, U8), .selftest = "warp/batch-gray-u8" },
            { SRC(RGB, U16), FILTER(NEAREST), BORDER(KEEP) }) },

    { "perspective", "warp by a 3x3 matrix",
      "photo.jpg tilted.png perspective matrix=1,0,0,0,1,0,0.001,0,1",
      .options = { MATRIX_OPTIONS(9, "A,B,C,D,E,F,G,H,I") },
      .step = warp_by_matrix,
      .function = "climg_perspective", .call = call_perspective, .sources = 1, .size = SIZE_ANY,
      .reference = by_matrix, .draw = draw_perspective, .vary = vary_matrix,
      CASES({ SRC(GRAY, F32), .selftest = "warp/perspective-gray-f32" }, { SRC(RGB, U8) },
            { SRC(GRAY, U8), FILTER(NEAREST), BORDER(KEEP) },
            { SRC(RGB_PLANAR, U16), FILTER(CUBIC) }),
      ROWS({ "perspective", GEOMETRY_ROWS, USUAL_FORMATS, WARP_ROW(LINEAR), .fit = fit_matrix,
             .amount = 0.1, .tunes = "warp" }) },

    { "remap", "take each pixel from where two maps say; the result has their size",
      "photo.jpg straight.png remap x=map_x.npy y=map_y.npy",
      .options = { { "x", "each pixel's source column, as gray f32", TEXT("FILE"),
                     .need = NEED_THIS },
                   { "y", "each pixel's source row, as gray f32", TEXT("FILE"), .need = NEED_THIS },
                   WARP_OPTIONS },
      .step = remap,
      .function = "climg_remap", .call = call_remap, .sources = 3, .size = SIZE_ANY,
      .reference = by_maps, .draw = size_maps, .shape_samples = draw_maps,
      CASES({ SRC(RGB, U8), MAPS }, { SRC(GRAY, F32), MAPS, FILTER(CUBIC) },
            { SRC(GRAY, U8), MAPS, FILTER(NEAREST), BORDER(KEEP) }, { SRC(RGBA, F16), MAPS },
            { SRC(RGBX, U8), MAPS, FILTER(CUBIC) }),
      ROWS({ "remap", GEOMETRY_ROWS, USUAL_FORMATS, MAPS, WARP_ROW(LINEAR), .paint = barrel_map,
             .first_painted = 1 }) },

    { 0 },
};
/* clang-format on */

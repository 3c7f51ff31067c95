/* affine, affine_batch, perspective and remap. test_rotate.c has more formats and borders. */
#include "ops/harness.h"

#include <stdlib.h>

enum { INVERSE, MATRIX_COUNT };
enum { MOST_MATRICES = 4 };

/* The border costs no build unless it is keep, so a case without one steps through the rest. */
static climg_border border_of(const trial *t)
{
    return t->row->border ? t->row->border : (climg_border)(CLIMG_BORDER_CONSTANT + t->index % 4);
}

static climg_warp_params params_of(const trial *t)
{
    return *CLIMG_WITH(climg_warp_params, .filter = t->row->filter, .border = border_of(t),
                       .value = t->value, .inverse = t->whole[INVERSE]);
}

static void expect_at(const trial *t, int item, double x, double y, expected *out)
{
    op_case row = *t->row;
    trial bordered = *t;
    row.border = border_of(t);
    bordered.row = &row;
    expect_warped(&bordered, item, x, y, out);
}

/* Two rows that keep much of a picture in view, even a long thin one. */
static void draw_affine(const trial *t, rng *random, double *m)
{
    const double size[2] = { t->src[0].desc.width, t->src[0].desc.height };
    const double zoom = rng_one_in(random, 5) ? 4 : 1, sign = rng_one_in(random, 4) ? -1 : 1;
    for (int r = 0; r < 2; r++, m += 3) {
        m[r] = rng_real(random, 0.7, 1.4) * (r ? 1 : sign) * (t->whole[INVERSE] ? zoom : 1 / zoom);
        m[1 - r] = rng_real(random, -0.6, 0.6) * fmin(1, size[r] / size[1 - r]) / zoom;
        m[2] = rng_real(random, -3, 3) + (m[r] < 0 ? size[r] : 0);
    }
}

static void prepare_any(trial *t, rng *random)
{
    t->partial = t->row->border == CLIMG_BORDER_KEEP;
    t->whole[INVERSE] = rng_int(random, 0, 1);
}

static void prepare_affine(trial *t, rng *random)
{
    prepare_any(t, random);
    draw_affine(t, random, t->number);
    t->number[8] = 1;
}

static void prepare_batch(trial *t, rng *random)
{
    prepare_any(t, random);
    t->dst.desc.count = rng_int(random, 1, MOST_MATRICES);
    t->src[0].desc.count = t->index % 2 ? 1 : t->dst.desc.count;
    t->whole[MATRIX_COUNT] = t->dst.desc.count - (t->index % 5 == 2);
    for (size_t i = 0; i < MOST_MATRICES; i++)
        draw_affine(t, random, t->number + 6 * i);
}

static void prepare_perspective(trial *t, rng *random)
{
    prepare_affine(t, random);
    const double side = 8 * fmax(fmax(t->src[0].desc.width, t->src[0].desc.height),
                                 fmax(t->dst.desc.width, t->dst.desc.height)) +
                        32;
    const double factor = t->index % 3 ? 1 : -1e-40;
    t->number[6] = rng_real(random, -0.3, 0.3) / side;
    t->number[7] = rng_real(random, -0.3, 0.3) / side;
    for (int i = 0; i < 9; i++)
        t->number[i] *= factor;
}

/* Where (x, y) comes from. Without the inverse flag that is two equations in two unknowns. */
static void solve(const double *m, const double *last, bool inverse, double *x, double *y)
{
    const double u = *x, v = *y;
    if (inverse) {
        const double w = last[0] * u + last[1] * v + last[2];
        *x = (m[0] * u + m[1] * v + m[2]) / w;
        *y = (m[3] * u + m[4] * v + m[5]) / w;
        return;
    }
    const double a = m[0] - u * last[0], b = m[1] - u * last[1], e = u * last[2] - m[2];
    const double c = m[3] - v * last[0], d = m[4] - v * last[1], f = v * last[2] - m[5];
    *x = (e * d - b * f) / (a * d - b * c);
    *y = (a * f - e * c) / (a * d - b * c);
}

static void matrix_reference(const trial *t, place at, expected *out)
{
    double x = at.x, y = at.y;
    solve(t->number, t->number + 6, t->whole[INVERSE], &x, &y);
    expect_at(t, at.item, x, y, out);
}

static void batch_reference(const trial *t, place at, expected *out)
{
    double x = at.x, y = at.y;
    solve(&t->number[(size_t)at.item * 6], (double[]){ 0, 0, 1 }, t->whole[INVERSE], &x, &y);
    if (at.item < t->whole[MATRIX_COUNT])
        expect_at(t, at.item, x, y, out);
    else
        out->untouched = true;
}

static void prepare_remap(trial *t, rng *random)
{
    prepare_any(t, random);
    for (int i = 1; i <= 2; i++)
        t->src[i].desc =
            batch_of(t->index % 2 ? 1 : t->dst.desc.count,
                     desc_of(t->dst.desc.width, t->dst.desc.height, CLIMG_GRAY, CLIMG_F32));
}

static void draw_maps(trial *t, rng *random)
{
    const double spill = t->index % 3 ? 3 : 0;
    for (int i = 1; i <= 2; i++) {
        const int size = i == 1 ? t->src[0].desc.width : t->src[0].desc.height;
        for (size_t s = 0; s < picture_size(&t->src[i]); s++)
            t->src[i].samples[s] = round_to(CLIMG_F32, rng_real(random, -spill, size - 1 + spill));
    }
}

static void remap_reference(const trial *t, place at, expected *out)
{
    expect_at(t, at.item, *source_pixel(t, 1, at), *source_pixel(t, 2, at), out);
}

static climg_status call_affine(const trial *t, climg_image *const *src, climg_image *dst)
{
    const climg_warp_params params = params_of(t);
    return climg_affine(src[0], dst, t->number, &params);
}

static climg_status call_batch(const trial *t, climg_image *const *src, climg_image *dst)
{
    const climg_warp_params params = params_of(t);
    return climg_affine_batch(src[0], dst, t->number, t->whole[MATRIX_COUNT], &params);
}

static climg_status call_perspective(const trial *t, climg_image *const *src, climg_image *dst)
{
    const climg_warp_params params = params_of(t);
    return climg_perspective(src[0], dst, t->number, &params);
}

static climg_status call_remap(const trial *t, climg_image *const *src, climg_image *dst)
{
    const climg_warp_params params = params_of(t);
    return climg_remap(src[0], src[1], src[2], dst, &params);
}

static const operation affine = { "climg_affine",      .sources = 1,
                                  .resizes = true,     .prepare = prepare_affine,
                                  .call = call_affine, .reference = matrix_reference };
static const operation batch = { "climg_affine_batch", .sources = 1,
                                 .resizes = true,      .prepare = prepare_batch,
                                 .call = call_batch,   .reference = batch_reference };
static const operation perspective = { "climg_perspective",      .sources = 1,
                                       .resizes = true,          .prepare = prepare_perspective,
                                       .call = call_perspective, .reference = matrix_reference };
static const operation remap = { "climg_remap",
                                 .sources = 3,
                                 .resizes = true,
                                 .prepare = prepare_remap,
                                 .shape_samples = draw_maps,
                                 .call = call_remap,
                                 .reference = remap_reference };

#define NEAREST .filter = CLIMG_FILTER_NEAREST
#define CUBIC .filter = CLIMG_FILTER_CUBIC
#define KEEP .border = CLIMG_BORDER_KEEP
#define MAPS SRC_AT(1, GRAY, F32)

static const op_case affine_cases[] = {
    { SRC(RGB, U8), CUBIC },
    { SRC(GRAY, U8), CUBIC },
    { SRC(RGB, F32), CUBIC },
    { SRC(RGBA, U8), CUBIC },
    { SRC(RGB, U8) },
    { SRC(RGBX, U8) },
    { SRC(RGBX, U8), CUBIC, .long_only = true },
    { SRC(GRAY, F16), CUBIC, .long_only = true },
    { SRC(BGRX, S16), CUBIC, KEEP, .long_only = true },
    { SRC(RGBX, F32), .long_only = true },
};

static const op_case batch_cases[] = {
    { SRC(GRAY, U8) },
    { SRC(RGB, U16), NEAREST, KEEP, .long_only = true },
};

static const op_case perspective_cases[] = {
    { SRC(RGB, U8) },
    { SRC(GRAY, F32) },
    { SRC(GRAY, U8), NEAREST, KEEP, .long_only = true },
    { SRC(RGB_PLANAR, U16), CUBIC, .long_only = true },
};

static const op_case remap_cases[] = {
    { SRC(RGB, U8), MAPS },
    { SRC(GRAY, F32), MAPS, CUBIC },
    { SRC(GRAY, U8), MAPS, NEAREST, KEEP },
    { SRC(RGBA, F16), MAPS, .long_only = true },
    { SRC(RGBX, U8), MAPS, CUBIC, .long_only = true },
};

static void whole_shifts_are_exact_beside_a_nan(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 4, 1, CLIMG_GRAY, CLIMG_F32, 0.1, NAN, 3, INFINITY);
    climg_image *dst = stored_like(src);
    CHECK_OK(climg_perspective(src, dst, (double[]){ 3, 0, 3, 0, 3, 0, 0, 0, 3 }, NULL));
    CHECK_PIXELS(dst, 0, (float)0.1, NAN, 3);
    climg_image *map_x = IMAGE_OF(context, 4, 1, CLIMG_GRAY, CLIMG_F32, 3, 2, 1, 0);
    climg_image *map_y = IMAGE_OF(context, 4, 1, CLIMG_GRAY, CLIMG_F32, 0);
    CHECK_OK(climg_remap(src, map_x, map_y, dst, CLIMG_WITH(climg_warp_params, CUBIC)));
    CHECK_PIXELS(dst, INFINITY, 3, NAN, (float)0.1);
}

static void positions_that_are_not_finite_are_outside(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 2, 1, CLIMG_GRAY, CLIMG_U8, 10, 20);
    climg_image *map_x = IMAGE_OF(context, 8, 1, CLIMG_GRAY, CLIMG_F32, NAN, INFINITY, -INFINITY,
                                  3e38, -0.5, -0.5000001, 1.4999999, 1.5);
    climg_image *map_y = IMAGE_OF(context, 8, 1, CLIMG_GRAY, CLIMG_F32, 0);
    climg_image *dst = IMAGE_OF(context, 8, 1, CLIMG_GRAY, CLIMG_U8, 7);
    CHECK_OK(climg_remap(src, map_x, map_y, dst, CLIMG_WITH(climg_warp_params, NEAREST, KEEP)));
    CHECK_PIXELS(dst, 7, 7, 7, 7, 10, 7, 20, 7);

    /* No border has a pixel for them, whichever axis it is. */
    const climg_border borders[] = { CLIMG_BORDER_REPLICATE, CLIMG_BORDER_REFLECT,
                                     CLIMG_BORDER_WRAP };
    climg_image *wild = IMAGE_OF(context, 8, 1, CLIMG_GRAY, CLIMG_F32, NAN, INFINITY, -INFINITY, 0);
    for (size_t i = 0; i < 2 * COUNT_OF(borders); i++) {
        CHECK_OK(climg_remap(
            src, i % 2 ? wild : map_y, i % 2 ? map_y : wild, dst,
            CLIMG_WITH(climg_warp_params, .border = borders[i / 2], .value = { { 9 } })));
        CHECK_PIXELS(dst, 9, 9, 9, 10);
    }

    /* Column 2 lies on the horizon. */
    climg_image *ones = IMAGE_OF(context, 4, 1, CLIMG_GRAY, CLIMG_F32, 1), *row = stored_like(ones);
    CHECK_OK(climg_perspective(ones, row, (double[]){ 1, 0, 0, 0, 1, 0, -1, 0, 2 },
                               CLIMG_WITH(climg_warp_params, .inverse = 1, .value = { { 9 } })));
    CHECK_PIXELS(row, 1, 1, 9, 9);
}

/* On a sawtooth of period 2, a sample's value is its distance from an even column. u8 adds up to
   1/512 pixel to the error seen here. */
static void perspective_holds_its_positions(climg_context *context)
{
    enum { SIDE = 8192 };
    climg_image *src = IMAGE_OF(context, SIDE, 1, CLIMG_GRAY, CLIMG_F32, 0, 1);
    climg_image *dst = new_stored(context, desc_of(SIDE, 3, CLIMG_GRAY, CLIMG_F32));
    const double m[9] = { 7.3, 0.9, -51003.7, 0, 1, 0, 1.3e-5, -2e-5, 0.93 };
    CHECK_OK(climg_perspective(
        src, dst, m, CLIMG_WITH(climg_warp_params, .inverse = 1, .border = CLIMG_BORDER_WRAP)));
    picture result = picture_download(dst);
    for (int i = 0; i < 3 * SIDE; i++) {
        const div_t at = div(i, SIDE);
        double x = at.rem, y = at.quot;
        solve(m, m + 6, true, &x, &y);
        if (x >= 0 && x < SIDE)
            CHECK_NEAR(result.samples[i], fabs(remainder(x, 2)), 1.0 / 512);
    }
    picture_free(&result);
}

static void rotation_matrix_does_what_rotate_does(climg_context *context)
{
    rng random = rng_named("rotation matrix");
    climg_image *src = new_noise(context, desc_of(40, 31, CLIMG_RGB, CLIMG_U8), &random);
    climg_image *turned = new_stored(context, desc_of(52, 47, CLIMG_RGB, CLIMG_U8));
    climg_image *mapped = stored_like(turned);
    for (int i = 0; i < 4; i++) {
        const climg_warp_params *params = CLIMG_WITH(
            climg_warp_params, .inverse = i % 2, .has_pivot = i / 2, .scale = 1.3, .shift_x = 2);
        double matrix[6];
        CHECK_OK(climg_rotation_matrix(40, 31, 52, 47, 33, params, matrix));
        CHECK_OK(climg_affine(src, mapped, matrix, params));
        CHECK_OK(climg_rotate(src, turned, 33, params));
        CHECK_SAME_IMAGES(mapped, turned);
    }
}

static void refuses_bad_arguments(climg_context *context)
{
    climg_image *src = new_stored(context, desc_of(8, 8, CLIMG_GRAY, CLIMG_U8));
    climg_image *dst = stored_like(src),
                *map = new_stored(context, desc_of(8, 8, CLIMG_GRAY, CLIMG_F32));
    const climg_warp_params *inverse = CLIMG_WITH(climg_warp_params, .inverse = 1);
    const double flat[9] = { 0.1, 0.2, 0.3, 0.3, 0.6, 0.9, 0.7, 0.8, 0.9 }, zeros[9] = { 0 };
    const double infinite[9] = { 1, 0, INFINITY, 0, 1, 0, 0, 0, 1 }, far[6] = { 1, 0, 1e10, 0, 1 };
    CHECK_REFUSED(dst, climg_affine(src, dst, flat, NULL), "singular");
    CHECK_REFUSED(dst, climg_affine(src, dst, zeros, inverse), "singular");
    CHECK_REFUSED(dst, climg_affine(src, dst, infinite, NULL), "finite");
    CHECK_REFUSED(dst, climg_affine(src, dst, NULL, NULL), "matrix is NULL");
    CHECK_REFUSED_AS(dst, climg_affine(src, dst, far, NULL), CLIMG_ERROR_LIMIT, "limit");
    CHECK_REFUSED(dst, climg_perspective(src, dst, flat, inverse), "singular");
    CHECK_REFUSED(dst, climg_perspective(src, dst, zeros, NULL), "singular");
    CHECK_REFUSED(dst, climg_perspective(src, dst, infinite, NULL), "finite");
    CHECK_REFUSED(dst, climg_affine_batch(src, dst, zeros, 1, NULL), "matrix 0");
    CHECK_REFUSED(dst, climg_affine_batch(src, dst, zeros, 2, NULL), "count");
    CHECK_REFUSED(dst, climg_affine_batch(src, dst, NULL, 1, NULL), "matrices");
    CHECK_REFUSED(dst, climg_remap(src, map, new_roi(map, 0, 0, 8, 7), dst, NULL), "map_y");
    CHECK_REFUSED_AS(dst, climg_remap(src, src, map, dst, NULL), CLIMG_ERROR_UNSUPPORTED,
                     "gray f32");
    CHECK_REFUSED_AS(dst,
                     climg_remap(src, map, map, dst,
                                 CLIMG_WITH(climg_warp_params, .filter = CLIMG_FILTER_LANCZOS)),
                     CLIMG_ERROR_UNSUPPORTED, "nearest, linear, cubic");
    CHECK_ERROR(climg_rotation_matrix(0, 1, 1, 1, 0, NULL, (double[6]){ 0 }), CLIMG_ERROR_ARGUMENT,
                "sizes");
}

int main(void)
{
    CHECK_OPERATION(affine, affine_cases);
    CHECK_OPERATION(batch, batch_cases);
    CHECK_OPERATION(perspective, perspective_cases);
    CHECK_OPERATION(remap, remap_cases);
    RUN_ON_BOTH(whole_shifts_are_exact_beside_a_nan);
    RUN_ON_BOTH(positions_that_are_not_finite_are_outside);
    RUN_ON_BOTH(perspective_holds_its_positions);
    RUN_ON_ONE(rotation_matrix_does_what_rotate_does);
    RUN_ON_ONE(refuses_bad_arguments);
    return fixture_finish();
}

/* Floats at the ends of their range and precision, where a step on the way can fail although the
   result fits. */
#include "support/fixture.h"

#include <float.h>
#include <math.h>

#define RESIZE(name) CLIMG_WITH(climg_resize_params, .filter = CLIMG_FILTER_##name)
#define WARP(name)                                                                                 \
    CLIMG_WITH(climg_warp_params, .filter = CLIMG_FILTER_##name, .border = CLIMG_BORDER_REPLICATE)

/* Rasters often mark missing data by the lowest float. */
static const double huge_levels[] = { -3e38, -FLT_MAX, FLT_MAX };

static void filters_keep_a_huge_flat_image(climg_context *context)
{
    const float sharpen[] = { 0, -1, 0, -1, 5, -1, 0, -1, 0 };
    for (size_t i = 0; i < COUNT_OF(huge_levels); i++) {
        const double level = huge_levels[i], error = 1e-5 * fabs(level);
        climg_image *src = IMAGE_OF(context, 7, 5, CLIMG_GRAY, CLIMG_F32, level);
        climg_image *dst = stored_like(src);
        for (int size = 3; size <= 19; size += size == 3 ? 6 : 1) {
            CHECK_OK(climg_gaussian(src, dst, size / 3.0, size | 1, NULL));
            CHECK_PIXELS_NEAR(dst, error, level);
            CHECK_OK(climg_box(src, dst, size, size, NULL));
            CHECK_PIXELS_NEAR(dst, error, level);
        }
        CHECK_OK(climg_convolve(src, dst, sharpen, 3, 3, NULL));
        CHECK_PIXELS_NEAR(dst, error, level);
        CHECK_OK(climg_sobel(src, dst, CLIMG_AXIS_Y, 3, NULL));
        CHECK_PIXELS(dst, 0);
    }
}

static void a_result_that_does_not_fit_is_infinite(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 3, 3, CLIMG_GRAY, CLIMG_F32, -3e38);
    CHECK_OK(climg_convolve(src, src, (const float[9]){ 1, 0.25F }, 3, 3, NULL));
    CHECK_PIXELS(src, -INFINITY);
}

static void resampling_keeps_a_huge_flat_image(climg_context *context)
{
    const climg_layout layout = skeleton_has_turn(context, 0) ? CLIMG_RGB : CLIMG_GRAY;
    for (size_t i = 0; i < COUNT_OF(huge_levels); i++) {
        const double level = huge_levels[i], error = 1e-5 * fabs(level);
        climg_image *src = IMAGE_OF(context, 23, 17, layout, CLIMG_F32, level);
        climg_image *dst = new_stored(context, desc_of(14, 31, layout, CLIMG_F32));
        CHECK_OK(climg_resize(src, dst, RESIZE(LANCZOS)));
        CHECK_PIXELS_NEAR(dst, error, level);
        CHECK_OK(climg_resize(src, dst, RESIZE(AREA)));
        CHECK_PIXELS_NEAR(dst, error, level);
        CHECK_OK(climg_rotate(src, dst, 17, WARP(CUBIC)));
        CHECK_PIXELS_NEAR(dst, error, level);
    }
}

static void alpha_weighs_a_huge_colour(climg_context *context)
{
    for (int tenths = 1; tenths < 10; tenths++) {
        const double alpha = tenths / 10.0, error = 1e-5 * FLT_MAX;
        climg_image *src =
            IMAGE_OF(context, 5, 3, CLIMG_RGBA, CLIMG_F32, FLT_MAX, -FLT_MAX, -3e38, alpha);
        climg_image *dst = stored_like(src);
        CHECK_OK(climg_gaussian(src, dst, 1, 3, NULL));
        CHECK_PIXELS_NEAR(dst, error, FLT_MAX, -FLT_MAX, -3e38, alpha);
        CHECK_OK(climg_alpha_over(src, src, dst));
        CHECK_PIXELS_NEAR(dst, error, FLT_MAX, -FLT_MAX, -3e38, alpha);
        CHECK_OK(climg_resize(new_roi(src, 0, 0, 3, 2), dst, NULL));
        CHECK_PIXELS_NEAR(dst, error, FLT_MAX, -FLT_MAX, -3e38, alpha);
    }
}

/* Each pair is half an f16 denormal, or three halves, and a little that f32 would round away. */
static void shifted_halves_round_once(climg_context *context)
{
    const double tiny = 0x1p-24;
    climg_image *a = IMAGE_OF(context, 5, 1, CLIMG_GRAY, CLIMG_F16, 32, 96, -32, 32, INFINITY);
    climg_image *b = IMAGE_OF(context, 5, 1, CLIMG_GRAY, CLIMG_F16, -tiny, tiny, tiny, 0, 1);
    climg_image *dst = stored_like(a);
    CHECK_OK(climg_sub(a, b, dst, 30));
    CHECK_PIXELS(dst, tiny, tiny, -tiny, 0, INFINITY);
    CHECK_OK(climg_add(a, b, dst, 30));
    CHECK_PIXELS(dst, 0, 2 * tiny, 0, 0, INFINITY);
}

static void a_shift_brings_a_product_back(climg_context *context)
{
    climg_image *a = IMAGE_OF(context, 3, 1, CLIMG_GRAY, CLIMG_F32, 0x1.8p-80, 0x1p120, 0);
    climg_image *b = IMAGE_OF(context, 3, 1, CLIMG_GRAY, CLIMG_F32, 0x1p-75, 0, 0x1p120);
    climg_image *dst = stored_like(a);
    CHECK_OK(climg_mul(a, b, dst, -31));
    CHECK_PIXELS(dst, 0x1.8p-124, 0, 0);

    a = IMAGE_OF(context, 3, 1, CLIMG_GRAY, CLIMG_F32, 0x1p100, 0x1p-125, INFINITY);
    b = IMAGE_OF(context, 3, 1, CLIMG_GRAY, CLIMG_F32, 0x1p50, INFINITY, 0x1p-125);
    CHECK_OK(climg_mul(a, b, dst, 31));
    CHECK_PIXELS(dst, 0x1p119, INFINITY, INFINITY);
}

static void sums_pass_the_range_of_f32(climg_context *context)
{
    const double level = (float)-3e38;
    const climg_image *flat = IMAGE_OF(context, 70, 40, CLIMG_GRAY, CLIMG_F32, level);
    double sums[70] = { 0 };
    CHECK_OK(climg_sum(flat, sums, 1));
    CHECK_NEAR(sums[0] / level, 70 * 40, 1e-9);
    CHECK_OK(climg_row_sums(flat, sums, 40));
    CHECK_NEAR(sums[39] / level, 70, 1e-9);
    CHECK_OK(climg_column_sums(flat, sums, 70));
    CHECK_NEAR(sums[69] / level, 40, 1e-9);

    const climg_image *infinite = IMAGE_OF(context, 70, 1, CLIMG_GRAY, CLIMG_F32, level, INFINITY);
    CHECK_OK(climg_sum(infinite, sums, 1));
    CHECK(sums[0] == INFINITY);
}

/* Each item of a batch holds its two values in turn, and needs a remedy of its own. */
static void a_deviation_survives_any_mean(climg_context *context)
{
    static const double pairs[][2] = { { 1e6 - 0.5, 1e6 + 0.5 },
                                       { 1, 3 },
                                       { 0x1p24 - 1, 0x1p24 },
                                       { -FLT_MAX, -FLT_MAX },
                                       { -0x1p127, 0x1p127 },
                                       { 0x1p127, 0x1.000002p127 },
                                       { 0x1p-100, 0x1p-99 },
                                       { 0x1p-120, 0x1.000002p-120 },
                                       { 0, 0 } };
    enum { COUNT = COUNT_OF(pairs) };
    climg_image *batch =
        new_stored(context, batch_of(COUNT, desc_of(300, 41, CLIMG_GRAY, CLIMG_F32)));
    for (int i = 0; i < COUNT; i++) {
        const climg_image *item =
            new_listed(context, desc_of(300, 41, CLIMG_GRAY, CLIMG_F32), pairs[i], 2);
        CHECK_OK(climg_copy(item, new_items(batch, i, 1)));
    }
    double means[COUNT], deviations[COUNT];
    CHECK_OK(climg_mean_deviation(batch, means, deviations, COUNT));
    for (int i = 0; i < COUNT; i++) {
        const double deviation = (pairs[i][1] - pairs[i][0]) / 2;
        CHECK_NEAR(means[i], pairs[i][0] + deviation, 1e-9 * deviation);
        CHECK_NEAR(deviations[i], deviation, 1e-9 * deviation);
    }
}

int main(void)
{
    RUN_ON_BOTH(filters_keep_a_huge_flat_image);
    RUN_ON_BOTH(a_result_that_does_not_fit_is_infinite);
    RUN_ON_BOTH(resampling_keeps_a_huge_flat_image);
    RUN_ON_ONE(alpha_weighs_a_huge_colour);
    RUN_ON_BOTH(shifted_halves_round_once);
    RUN_ON_BOTH(a_shift_brings_a_product_back);
    RUN_ON_ONE(sums_pass_the_range_of_f32);
    RUN_ON_BOTH(a_deviation_survives_any_mean);
    return fixture_finish();
}

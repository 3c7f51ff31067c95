/* Known answers and refusals for rotations and flips. */
#include "support/fixture.h"

#include <math.h>

static void turns_counter_clockwise_about_the_centre(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 3, 3, CLIMG_GRAY, CLIMG_U8, 0, 1, 2, 3, 4, 5, 6, 7, 8);
    climg_image *dst = stored_like(src);
    CHECK_OK(climg_rotate(src, dst, 90, NULL));
    CHECK_PIXELS(dst, 2, 5, 8, 1, 4, 7, 0, 3, 6);
}

static void quarter_turns_are_exact_beside_a_nan(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 3, 2, CLIMG_GRAY, CLIMG_F32, 1, NAN, 3, INFINITY, 5, 6);
    climg_image *dst = new_stored(context, desc_of(2, 3, CLIMG_GRAY, CLIMG_F32));
    CHECK_OK(climg_rotate(src, dst, -90 - 360e6, NULL));
    CHECK_PIXELS(dst, INFINITY, 1, 5, NAN, 6, 3);
}

static void leaves_no_holes(climg_context *context)
{
    climg_image *white = IMAGE_OF(context, 512, 512, CLIMG_GRAY, CLIMG_U8, 255);
    climg_image *dst = stored_like(white);
    CHECK_OK(climg_rotate(white, dst, 45, NULL));
    picture result = picture_download(dst);
    for (int y = 0; y < 512; y++)
        for (int x = 0; x < 512; x++)
            if (hypot(x - 255.5, y - 255.5) <= 250)
                CHECK_INT(*picture_at(&result, 0, x, y), 255);
    picture_free(&result);
}

/* On a sawtooth of period 2, a sample's value is its distance from an even column. */
static void positions_hold_at_the_widest_size(climg_context *context)
{
    const double scale = 1.0000371;
    climg_image *src = IMAGE_OF(context, CLIMG_MAX_SIDE, 1, CLIMG_GRAY, CLIMG_F32, 0, 1);
    climg_image *dst = stored_like(src);
    CHECK_OK(
        climg_rotate(src, dst, 0, CLIMG_WITH(climg_warp_params, .has_pivot = 1, .scale = scale)));
    picture result = picture_download(dst);
    for (int x = 0; x < CLIMG_MAX_SIDE; x++)
        CHECK_NEAR(result.samples[x], fabs(remainder(x / scale, 2)), 1.0 / 256);
    picture_free(&result);
}

static void turns_in_place(climg_context *context)
{
    rng random = rng_named("in place");
    climg_image *image = new_noise(context, desc_of(113, 113, CLIMG_RGB, CLIMG_U8), &random);
    climg_image *apart = stored_like(image);
    CHECK_OK(climg_rotate(image, apart, 30, NULL));
    CHECK_OK(climg_rotate(image, image, 30, NULL));
    CHECK_SAME_IMAGES(image, apart);
}

static void rotate_refuses_bad_arguments(climg_context *context)
{
    climg_image *src = new_stored(context, desc_of(8, 8, CLIMG_RGB, CLIMG_U8));
    climg_image *dst = stored_like(src);
    const struct {
        const climg_warp_params *params;
        const char *named;
    } faults[] = {
        { CLIMG_WITH(climg_warp_params, .scale = NAN), "scale" },
        { CLIMG_WITH(climg_warp_params, .shift_y = INFINITY), "shift" },
        { CLIMG_WITH(climg_warp_params, .has_pivot = 1, .pivot_x = NAN), "pivot" },
        { CLIMG_WITH(climg_warp_params, .pivot_x = 3), "has_pivot" },
        { CLIMG_WITH(climg_warp_params, .border = 99), "border" },
        { CLIMG_WITH(climg_warp_params, .filter = 99), "filter" },
    };
    CHECK_REFUSED(dst, climg_rotate(src, dst, NAN, NULL), "degrees");
    CHECK_REFUSED(dst, climg_rotate(src, dst, INFINITY, NULL), "degrees");
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        CHECK_REFUSED(dst, climg_rotate(src, dst, 10, faults[i].params), faults[i].named);
}

static void rotated_size_just_holds_the_result(void)
{
    int width, height;
    CHECK_OK(climg_rotated_size(640, 480, -270, 1, &width, &height));
    CHECK_INT(width, 480);
    CHECK_INT(height, 640);

    rng random = rng_named("rotated size");
    for (int i = 0; i < 1000; i++) {
        const int w = rng_int(&random, 1, 5000), h = rng_int(&random, 1, 5000);
        const double degrees = rng_real(&random, -400, 400), scale = rng_real(&random, 0.01, 4);
        const double c = fabs(cos(degrees / 45 * atan(1))), s = fabs(sin(degrees / 45 * atan(1)));
        CHECK_OK(climg_rotated_size(w, h, degrees, scale, &width, &height));
        CHECK_NEAR(width, scale * (c * w + s * h) + 0.5, 0.500001);
        CHECK_NEAR(height, scale * (s * w + c * h) + 0.5, 0.500001);
    }
    CHECK_ERROR(climg_rotated_size(4, 4, NAN, 1, &width, &height), CLIMG_ERROR_ARGUMENT, "degrees");
    CHECK_ERROR(climg_rotated_size(4, 4, 0, 1, NULL, &height), CLIMG_ERROR_ARGUMENT, "NULL");
    CHECK_ERROR(climg_rotated_size(4, 4, 0, 1e30, &width, &height), CLIMG_ERROR_LIMIT, "1048576");
}

static void works_in_place(climg_context *context)
{
    rng random = rng_named("in place");
    climg_image *image = new_noise(context, desc_of(113, 113, CLIMG_RGB, CLIMG_U8), &random);
    climg_image *apart = stored_like(image);
    CHECK_OK(climg_flip(image, apart, CLIMG_AXIS_X));
    CHECK_OK(climg_flip(image, image, CLIMG_AXIS_X));
    CHECK_SAME_IMAGES(image, apart);
    CHECK_OK(climg_transpose(image, apart));
    CHECK_OK(climg_transpose(image, image));
    CHECK_SAME_IMAGES(image, apart);
}

static void flip_refuses_bad_arguments(climg_context *context)
{
    climg_image *src = new_stored(context, desc_of(5, 3, CLIMG_RGB, CLIMG_U8));
    climg_image *dst = stored_like(src);
    CHECK_REFUSED(dst, climg_flip(src, dst, (climg_axis)0), "axis");
    CHECK_REFUSED(dst, climg_flip(src, dst, (climg_axis)4), "axis");
    CHECK_REFUSED(dst, climg_transpose(src, dst), "3x5");
}

int main(void)
{
    RUN_ON_BOTH(turns_counter_clockwise_about_the_centre);
    RUN_ON_BOTH(quarter_turns_are_exact_beside_a_nan);
    RUN_ON_BOTH(leaves_no_holes);
    RUN_ON_BOTH(positions_hold_at_the_widest_size);
    RUN_ON_BOTH(turns_in_place);
    RUN_ON_ONE(rotate_refuses_bad_arguments);
    RUN(rotated_size_just_holds_the_result);
    RUN_ON_BOTH(works_in_place);
    RUN_ON_ONE(flip_refuses_bad_arguments);
    return fixture_finish();
}

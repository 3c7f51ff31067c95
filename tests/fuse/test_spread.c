/* A 1x1 operand gives what a constant image of its value does. */
#include "support/fixture.h"

static climg_desc pixel_of(climg_desc desc)
{
    desc.width = desc.height = 1;
    return desc;
}

static void a_pixel_is_a_constant(climg_context *context)
{
    rng random = rng_named("spread");
    const climg_desc descs[] = { desc_of(1031, 9, CLIMG_RGB, CLIMG_U8),
                                 desc_of(77, 5, CLIMG_RGB_PLANAR, CLIMG_U16) };
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        const climg_image *src = new_noise(context, descs[i], &random);
        climg_image *pixel = new_stored(context, pixel_of(descs[i]));
        climg_image *dst = stored_like(src), *expected = stored_like(src);
        const climg_scalar value = climg_rgb(10, 200, 77);
        CHECK_OK(climg_fill(pixel, value));
        const uint64_t before = test_counters(context).launches;
        CHECK_OK(climg_absdiff(pixel, src, dst));
        CHECK_INT(test_counters(context).launches - before, 1);
        CHECK_OK(climg_absdiff(new_constant(context, descs[i], value), src, expected));
        CHECK_SAME_IMAGES(dst, expected);
    }
}

static void each_item_may_have_its_own(climg_context *context)
{
    const climg_desc desc = batch_of(2, desc_of(2, 1, CLIMG_GRAY, CLIMG_U8));
    const climg_image *src = new_listed(context, desc, SAMPLE_LIST(10, 20, 30, 40));
    const climg_image *pixels = new_listed(context, pixel_of(desc), SAMPLE_LIST(1, 2));
    climg_image *dst = stored_like(src);
    CHECK_OK(climg_absdiff(pixels, src, dst));
    CHECK_PIXELS(dst, 9, 19, 28, 38);
    CHECK_OK(climg_absdiff(new_items(pixels, 1, 1), src, dst));
    CHECK_PIXELS(dst, 8, 18, 28, 38);
}

/* The pixel is a part of a virtual image, or all of one, and its reader is cropped and flipped. */
static void a_virtual_pixel_is_computed_once(climg_context *context)
{
    const climg_image *src = IMAGE_OF(context, 3, 2, CLIMG_GRAY, CLIMG_U8, 1, 2, 3, 4, 5, 6);
    climg_image *inverse = virtual_like(src), *difference = virtual_like(src);
    climg_image *alone = new_virtual(context, desc_of(1, 1, CLIMG_GRAY, CLIMG_U8));
    CHECK_OK(climg_invert(src, inverse));
    CHECK_OK(climg_invert(new_roi(src, 2, 1, 1, 1), alone));
    const climg_image *pixels[] = { new_roi(inverse, 2, 1, 1, 1), alone };
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        climg_image *dst = new_stored(context, desc_of(2, 1, CLIMG_GRAY, CLIMG_U8));
        const uint64_t before = test_counters(context).launches;
        CHECK_OK(climg_absdiff(pixels[i], src, difference));
        CHECK_OK(climg_flip(new_roi(difference, 1, 1, 2, 1), dst, CLIMG_AXIS_X));
        CHECK_INT(test_counters(context).launches - before, 2);
        CHECK_PIXELS(dst, 243, 244);
    }
}

static void the_pixel_may_lie_in_dst(climg_context *context)
{
    climg_image *image = IMAGE_OF(context, 2000, 300, CLIMG_GRAY, CLIMG_U8, 7, 9);
    CHECK_OK(climg_absdiff(new_roi(image, 0, 0, 1, 1), image, image));
    CHECK_PIXELS(image, 0, 2);
}

static void other_sizes_and_filters_are_refused(climg_context *context)
{
    climg_image *dst = IMAGE_OF(context, 4, 4, CLIMG_GRAY, CLIMG_U8, 1);
    CHECK_REFUSED(dst, climg_add(dst, new_roi(dst, 0, 0, 4, 1), dst, 0), "same size");
    CHECK_REFUSED(dst, climg_median(new_roi(dst, 0, 0, 1, 1), dst, 3, NULL), "same size");
}

int main(void)
{
    RUN_ON_BOTH(a_pixel_is_a_constant);
    RUN_ON_BOTH(each_item_may_have_its_own);
    RUN_ON_BOTH(a_virtual_pixel_is_computed_once);
    RUN_ON_BOTH(the_pixel_may_lie_in_dst);
    RUN_ON_ONE(other_sizes_and_filters_are_refused);
    return fixture_finish();
}

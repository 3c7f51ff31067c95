/* Equalising, CLAHE and Otsu's level: known answers and refusals. */
#include "support/fixture.h"

#include <math.h>

static void equalizes(climg_context *context)
{
    climg_image *image = IMAGE_OF(context, 6, 1, CLIMG_GRAY, CLIMG_U8, 50, 50, 51, 52, 52, 90);
    climg_image *result = stored_like(image);
    CHECK_OK(climg_equalize(image, result));
    CHECK_PIXELS(result, 0, 0, 64, 191, 191, 255);
    CHECK_OK(climg_equalize(IMAGE_OF(context, 6, 1, CLIMG_GRAY, CLIMG_U8, 77), result));
    CHECK_PIXELS(result, 77);
}

static void blends_between_tiles(climg_context *context)
{
    climg_image *image = IMAGE_OF(context, 4, 1, CLIMG_GRAY, CLIMG_U8, 10, 20, 15, 40);
    climg_image *result = stored_like(image);
    CHECK_OK(climg_clahe(image, result, 0, 2, 1));
    CHECK_PIXELS(result, 128, 255, 128, 255);

    /* With a limit of one pixel, the other 255 of a flat tile go to one level each. */
    image = IMAGE_OF(context, 16, 16, CLIMG_GRAY, CLIMG_U8, 100);
    result = stored_like(image);
    CHECK_OK(climg_clahe(image, result, 1, 1, 1));
    CHECK_PIXELS(result, 102);
}

static void finds_the_last_level_of_the_lower_class(climg_context *context)
{
    climg_image *image = IMAGE_OF(context, 6, 1, CLIMG_GRAY, CLIMG_U8, 10, 200, 12, 210, 30, 205);
    climg_image *level = new_stored(context, desc_of(1, 1, CLIMG_GRAY, CLIMG_U8));
    climg_image *result = stored_like(image);
    CHECK_OK(climg_otsu_level(image, NULL, level));
    CHECK_PIXELS(level, 30);
    CHECK_OK(climg_threshold_otsu(image, result, 9));
    CHECK_PIXELS(result, 0, 9);

    CHECK_OK(climg_otsu_level(image, IMAGE_OF(context, 6, 1, CLIMG_GRAY, CLIMG_U8, 1, 0), level));
    CHECK_PIXELS(level, 12);
    CHECK_OK(climg_otsu_level(image, IMAGE_OF(context, 6, 1, CLIMG_GRAY, CLIMG_U8, 0), level));
    CHECK_PIXELS(level, 0);
}

/* A GPU adds to counts that must start as zeros, wherever in the batch they lie. */
static void takes_a_batch_that_starts_late(void)
{
    climg_context *context = fixture_context(CLIMG_SKELETON_GPU);
    climg_image *image = IMAGE_OF(context, 3, 1, CLIMG_GRAY, CLIMG_U8, 50, 51, 90);
    const climg_desc desc = batch_of(2, climg_image_desc(image));
    climg_image *batch = new_virtual(context, desc), *result = new_stored(context, desc);
    CHECK_OK(climg_equalize(new_listed(context, desc, SAMPLE_LIST(1, 2, 3)), result));
    CHECK_OK(climg_resize_rects(image, batch, &(climg_rect){ 0, 0, 3, 1 }, 1,
                                CLIMG_WITH(climg_resize_params, .first_item = 1)));
    CHECK_OK(climg_equalize(batch, result));
    CHECK_PIXELS(result, 0, 128, 255);
}

static void refuses_bad_arguments(climg_context *context)
{
    climg_image *gray = IMAGE_OF(context, 4, 4, CLIMG_GRAY, CLIMG_U8, 1), *dst = stored_like(gray);
    climg_image *rgb = IMAGE_OF(context, 4, 4, CLIMG_RGB, CLIMG_U8, 1);
    climg_image *real = IMAGE_OF(context, 4, 4, CLIMG_GRAY, CLIMG_F32, 1);
    CHECK_REFUSED(dst, climg_clahe(gray, dst, -1, 8, 8), "limit is -1");
    CHECK_REFUSED(dst, climg_clahe(gray, dst, NAN, 8, 8), "or 0 for none");
    CHECK_REFUSED(dst, climg_clahe(gray, dst, 2, 0, 8), "tiles_across is 0");
    CHECK_REFUSED(dst, climg_clahe(gray, dst, 2, 8, 257), "from 1 to 256");
    CHECK_REFUSED(dst, climg_otsu_level(gray, NULL, dst), "must be 1x1");
    CHECK_ERROR(climg_clahe(rgb, rgb, 2, 8, 8), CLIMG_ERROR_UNSUPPORTED, "must be gray");
    CHECK_ERROR(climg_equalize(real, real), CLIMG_ERROR_UNSUPPORTED, "only u8, u16");
    CHECK_ERROR(climg_threshold_otsu(real, real, 1), CLIMG_ERROR_UNSUPPORTED, "only u8, u16");

    climg_image *huge =
        new_constant(context, desc_of(65536, 32768, CLIMG_GRAY, CLIMG_U8), climg_all(1));
    CHECK_ERROR(climg_equalize(huge, virtual_like(huge)), CLIMG_ERROR_LIMIT, "at most 2147483647");
}

int main(void)
{
    RUN_ON_BOTH(equalizes);
    RUN_ON_BOTH(blends_between_tiles);
    RUN_ON_BOTH(finds_the_last_level_of_the_lower_class);
    if (test_is_long())
        RUN(takes_a_batch_that_starts_late);
    RUN_ON_ONE(refuses_bad_arguments);
    return fixture_finish();
}

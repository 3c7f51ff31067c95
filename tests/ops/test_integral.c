/* Integral images: known answers, the ends of each type's range, and refusals. */
#include "support/fixture.h"

#include <math.h>

static climg_image *sums_of(const climg_image *src, climg_context *context, climg_type type)
{
    climg_desc desc = climg_image_desc(src);
    desc.type = type;
    climg_image *sums = new_stored(context, desc);
    CHECK_OK(climg_integral(src, sums));
    return sums;
}

static void includes_each_pixel_itself(climg_context *context)
{
    const climg_image *image = IMAGE_OF(context, 3, 2, CLIMG_GRAY, CLIMG_U8, 1, 2, 3, 10, 20, 30);
    CHECK_PIXELS(sums_of(image, context, CLIMG_S32), 1, 3, 6, 11, 33, 66);
}

/* White bytes pass 2^31 after 8.4 megapixels. This also crosses strips, and many bands. */
static void wraps_or_rounds_once_past_31_bits(climg_context *context)
{
    enum { WIDTH = 4300, HEIGHT = 2100 };
    const climg_image *white = IMAGE_OF(context, WIDTH, HEIGHT, CLIMG_GRAY, CLIMG_U8, 255);
    picture whole = picture_download(sums_of(white, context, CLIMG_S32));
    picture real = picture_download(sums_of(white, context, CLIMG_F32));
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const double sum = 255.0 * (x + 1) * (y + 1);
            CHECK(*picture_at(&whole, 0, x, y) == (sum < 0x1p31 ? sum : sum - 0x1p32));
            CHECK(*picture_at(&real, 0, x, y) == (double)(float)sum);
        }
    picture_free(&whole);
    picture_free(&real);
}

static void floats_lose_nothing_on_the_way(climg_context *context)
{
    const climg_image *image =
        IMAGE_OF(context, 4, 1, CLIMG_GRAY, CLIMG_F32, 0x1p30, 1, -0x1p30, 0.5);
    CHECK_PIXELS(sums_of(image, context, CLIMG_F32), 0x1p30, 0x1p30, 1, 1.5);
    image = IMAGE_OF(context, 3, 1, CLIMG_GRAY, CLIMG_F32, 0x1p127, 0x1p127, -0x1p127);
    CHECK_PIXELS(sums_of(image, context, CLIMG_F32), 0x1p127, INFINITY, 0x1p127);
    image = IMAGE_OF(context, 3, 1, CLIMG_GRAY, CLIMG_F32, 1, 2, INFINITY);
    CHECK_PIXELS(sums_of(image, context, CLIMG_F32), NAN);
}

static void refuses_bad_types(climg_context *context)
{
    climg_image *bytes = IMAGE_OF(context, 4, 4, CLIMG_GRAY, CLIMG_U8, 1);
    climg_image *whole = IMAGE_OF(context, 4, 4, CLIMG_GRAY, CLIMG_S32, 1);
    climg_image *real = IMAGE_OF(context, 4, 4, CLIMG_GRAY, CLIMG_F32, 1);
    CHECK_REFUSED_AS(bytes, climg_integral(bytes, bytes), CLIMG_ERROR_UNSUPPORTED, "only f32, s32");
    CHECK_REFUSED(whole, climg_integral(real, whole), "need an f32 dst");
    CHECK_REFUSED_AS(real, climg_integral_squares(whole, real), CLIMG_ERROR_UNSUPPORTED,
                     "src is s32");
}

int main(void)
{
    RUN_ON_BOTH(includes_each_pixel_itself);
    RUN_ON_ONE(refuses_bad_types);
    if (!test_is_long())
        return fixture_finish();
    RUN_ON_BOTH(wraps_or_rounds_once_past_31_bits);
    RUN_ON_BOTH(floats_lose_nothing_on_the_way);
    return fixture_finish();
}

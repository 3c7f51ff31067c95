/* Known answers for premultiplied alpha. */
#include "support/fixture.h"

#include <math.h>

static void every_pair_of_bytes_is_exact(climg_context *context)
{
    static uint8_t pixels[256][256][4], weighted[256][256][4], straight[256][256][4];
    for (int i = 0; i < 256 * 256 * 4; i++)
        pixels[i / 1024][i / 4 % 256][i % 4] = (uint8_t)(i % 4 == 3 ? i / 1024 : i / 4);
    climg_image *src = new_stored(context, desc_of(256, 256, CLIMG_RGBA, CLIMG_U8));
    climg_image *dst = stored_like(src);
    CHECK_OK(climg_upload(src, pixels, 0, sizeof pixels));
    CHECK_OK(climg_premultiply(src, dst));
    CHECK_OK(climg_download(dst, weighted, 0, sizeof weighted));
    CHECK_OK(climg_unpremultiply(src, dst));
    CHECK_OK(climg_download(dst, straight, 0, sizeof straight));
    for (int alpha = 0; alpha < 256; alpha++)
        for (int v = 0; v < 256; v++) {
            CHECK_INT(weighted[alpha][v][v % 3], rint(v * alpha / 255.0));
            CHECK_INT(straight[alpha][v][v % 3], alpha ? fmin(rint(v * 255.0 / alpha), 255) : 0);
            CHECK(weighted[alpha][v][3] == alpha && straight[alpha][v][3] == alpha);
        }
}

/* Red of alpha 0.6 and blue of alpha 0.2. */
static void operators_keep_their_regions(climg_context *context)
{
    static const double red_and_blue[][2] = {
        [CLIMG_COMPOSITE_CLEAR] = { 0, 0 },
        [CLIMG_COMPOSITE_TOP] = { 153, 0 },
        [CLIMG_COMPOSITE_BOTTOM] = { 0, 51 },
        [CLIMG_COMPOSITE_OVER] = { 153, 20.4 },
        [CLIMG_COMPOSITE_BOTTOM_OVER] = { 122.4, 51 },
        [CLIMG_COMPOSITE_IN] = { 30.6, 0 },
        [CLIMG_COMPOSITE_BOTTOM_IN] = { 0, 30.6 },
        [CLIMG_COMPOSITE_OUT] = { 122.4, 0 },
        [CLIMG_COMPOSITE_BOTTOM_OUT] = { 0, 20.4 },
        [CLIMG_COMPOSITE_ATOP] = { 30.6, 20.4 },
        [CLIMG_COMPOSITE_BOTTOM_ATOP] = { 122.4, 30.6 },
        [CLIMG_COMPOSITE_XOR] = { 122.4, 20.4 },
        [CLIMG_COMPOSITE_PLUS] = { 153, 51 },
    };
    climg_image *top = IMAGE_OF(context, 1, 1, CLIMG_RGBX, CLIMG_U8, 153, 0, 0, 153);
    climg_image *bottom = IMAGE_OF(context, 1, 1, CLIMG_RGBX, CLIMG_U8, 0, 0, 51, 51);
    climg_image *dst = stored_like(top);
    for (int rule = CLIMG_COMPOSITE_CLEAR; rule <= CLIMG_COMPOSITE_PLUS; rule++) {
        const double red = red_and_blue[rule][0], blue = red_and_blue[rule][1];
        CHECK_OK(climg_composite(top, bottom, dst, (climg_porter_duff)rule));
        CHECK_PIXELS(dst, rint(red), 0, rint(blue), rint(red + blue));
    }
    CHECK_REFUSED(dst, climg_composite(top, bottom, dst, (climg_porter_duff)0), "rule is 0");
}

static void other_layouts_are_refused(climg_context *context)
{
    climg_image *rgb = new_stored(context, desc_of(1, 1, CLIMG_RGB, CLIMG_U8));
    climg_image *rgba = new_stored(context, desc_of(1, 1, CLIMG_RGBA, CLIMG_U8));
    climg_image *bgrx = new_stored(context, desc_of(1, 1, CLIMG_BGRX, CLIMG_U8));
    CHECK_REFUSED_AS(rgb, climg_premultiply(rgb, rgb), CLIMG_ERROR_UNSUPPORTED, "src is rgb");
    CHECK_REFUSED(rgba, climg_unpremultiply(bgrx, rgba), "same channel order");
}

int main(void)
{
    RUN_ON_BOTH(every_pair_of_bytes_is_exact);
    RUN_ON_ONE(operators_keep_their_regions);
    RUN_ON_ONE(other_layouts_are_refused);
    return fixture_finish();
}

/* Known answers and refusals for copies, and for changes of layout and type. */
#include "support/fixture.h"

#include <limits.h>
#include <math.h>

static void borders_continue_the_row(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 4, 1, CLIMG_GRAY, CLIMG_U8, 1, 2, 3, 4);
    climg_image *dst = new_stored(context, desc_of(8, 1, CLIMG_GRAY, CLIMG_U8));
    climg_border_params params = CLIMG_INIT(climg_border_params);
    CHECK_OK(climg_pad(src, dst, 2, 0, NULL));
    CHECK_PIXELS(dst, 0, 0, 1, 2, 3, 4, 0, 0);
    params.border = CLIMG_BORDER_REPLICATE;
    CHECK_OK(climg_pad(src, dst, 2, 0, &params));
    CHECK_PIXELS(dst, 1, 1, 1, 2, 3, 4, 4, 4);
    params.border = CLIMG_BORDER_REFLECT;
    CHECK_OK(climg_pad(src, dst, 2, 0, &params));
    CHECK_PIXELS(dst, 3, 2, 1, 2, 3, 4, 3, 2);
    params.border = CLIMG_BORDER_WRAP;
    CHECK_OK(climg_pad(src, dst, 2, 0, &params));
    CHECK_PIXELS(dst, 3, 4, 1, 2, 3, 4, 1, 2);
}

static void a_colour_suits_any_layout(climg_context *context)
{
    climg_image *bgra = new_stored(context, desc_of(2, 2, CLIMG_BGRA, CLIMG_U16));
    climg_image *gray = new_stored(context, desc_of(2, 2, CLIMG_GRAY, CLIMG_U8));
    climg_image *nv12 = new_stored(context, desc_of(2, 2, CLIMG_NV12, CLIMG_U8));
    CHECK_OK(climg_fill(bgra, climg_rgb(1, 2, 3)));
    CHECK_PIXELS(bgra, 3, 2, 1, 65535);
    CHECK_OK(climg_fill(gray, climg_rgb(255, 0, 0)));
    CHECK_PIXELS(gray, 76);
    CHECK_OK(climg_fill(nv12, climg_rgb(255, 0, 0)));
    CHECK_PIXELS(nv12, 81, 90, 240);
}

static void pad_refuses_bad_arguments(climg_context *context)
{
    climg_image *src = new_stored(context, desc_of(4, 4, CLIMG_GRAY, CLIMG_U8));
    climg_image *dst = new_stored(context, desc_of(8, 8, CLIMG_GRAY, CLIMG_U8));
    climg_border_params params = CLIMG_INIT(climg_border_params);
    CHECK_REFUSED(dst, climg_pad(src, dst, -1, 0, NULL), "-1");
    CHECK_REFUSED(dst, climg_pad(src, dst, 0, 5, NULL), "5");
    CHECK_REFUSED(dst, climg_pad(src, dst, INT_MAX, 0, NULL), "2147483647");
    params.border = (climg_border)99;
    CHECK_REFUSED(dst, climg_pad(src, dst, 0, 0, &params), "border");
    params = (climg_border_params){ 0 };
    CHECK_REFUSED(dst, climg_pad(src, dst, 0, 0, &params), "struct_size");
}

static void red_and_blue_keep_their_places(climg_context *context)
{
    climg_image *red = IMAGE_OF(context, 2, 2, CLIMG_RGB, CLIMG_U8, 255, 0, 0);
    climg_image *frame = new_stored(context, desc_of(2, 2, CLIMG_NV12, CLIMG_U8));
    const climg_color_params *full = CLIMG_WITH(climg_color_params, .range = CLIMG_RANGE_FULL);
    CHECK_OK(climg_convert_color(red, frame, full));
    CHECK_PIXELS(frame, 76, 85, 255);
    CHECK_OK(climg_convert_color(frame, red, full));
    CHECK_PIXELS(red, 254, 0, 0);
    CHECK_OK(climg_fill(red, climg_rgb(255, 0, 0)));
    CHECK_OK(climg_convert_color(red, frame, NULL));
    CHECK_PIXELS(frame, 81, 90, 240);
}

static void color_refuses_bad_arguments(climg_context *context)
{
    climg_image *frame = new_stored(context, desc_of(4, 4, CLIMG_NV12, CLIMG_U8));
    climg_image *rgb = new_stored(context, desc_of(4, 4, CLIMG_RGB, CLIMG_U8));
    climg_image *deep = new_stored(context, desc_of(4, 4, CLIMG_RGB, CLIMG_F32));
    climg_color_params params = CLIMG_INIT(climg_color_params);
    CHECK_REFUSED(deep, climg_convert_color(frame, deep, NULL), "f32");
    params.matrix = (climg_yuv_matrix)601;
    CHECK_REFUSED(rgb, climg_convert_color(frame, rgb, &params), "matrix");
    params.matrix = CLIMG_MATRIX_BT709;
    params.range = (climg_yuv_range)3;
    CHECK_REFUSED(rgb, climg_convert_color(frame, rgb, &params), "range");
}

static void channels_refuse_bad_arguments(climg_context *context)
{
    climg_image *rgb = new_stored(context, desc_of(4, 4, CLIMG_RGB, CLIMG_U8));
    climg_image *gray = new_stored(context, desc_of(4, 4, CLIMG_GRAY, CLIMG_U8));
    double matrix[12] = { 0 };
    CHECK_REFUSED(rgb, climg_reorder_channels(rgb, rgb, NULL, 3), "order");
    CHECK_REFUSED(rgb, climg_reorder_channels(rgb, rgb, (int[]){ 1, 2, 0, 0 }, 4), "count is 4");
    CHECK_REFUSED(rgb, climg_reorder_channels(rgb, rgb, (int[]){ 3, 3, 0 }, 3), "no channel 3");
    CHECK_REFUSED(gray, climg_extract_channel(rgb, gray, -1), "no channel -1");
    CHECK_REFUSED(rgb, climg_extract_channel(rgb, rgb, 0), "must be gray");
    CHECK_REFUSED(rgb, climg_insert_channel(gray, rgb, 3), "no channel 3");
    CHECK_REFUSED(rgb, climg_insert_channel(rgb, rgb, 0), "must be gray");
    CHECK_REFUSED_AS(gray, climg_color_matrix(gray, gray, matrix), CLIMG_ERROR_UNSUPPORTED,
                     "three or four");
    CHECK_REFUSED(rgb, climg_color_matrix(rgb, rgb, NULL), "matrix");
    matrix[11] = NAN;
    CHECK_REFUSED(rgb, climg_color_matrix(rgb, rgb, matrix), "finite");
}

static void an_roi_has_a_pattern_of_its_own(climg_context *context)
{
    climg_image *mosaic =
        IMAGE_OF(context, 4, 4, CLIMG_GRAY, CLIMG_U8, 200, 90, 200, 90, 90, 10, 90, 10);
    climg_image *dst = new_stored(context, desc_of(3, 3, CLIMG_RGB, CLIMG_U8));
    for (int corner = 0; corner < 4; corner++) {
        const climg_bayer seen = (climg_bayer)(CLIMG_BAYER_RGGB + corner);
        CHECK_OK(climg_demosaic(new_roi(mosaic, corner % 2, corner / 2, 3, 3), dst, seen));
        CHECK_PIXELS(dst, 200, 90, 10);
    }
}

static void demosaic_refuses_bad_arguments(climg_context *context)
{
    climg_image *gray = new_stored(context, desc_of(4, 4, CLIMG_GRAY, CLIMG_U8));
    climg_image *rgb = new_stored(context, desc_of(4, 4, CLIMG_RGB, CLIMG_U8));
    const climg_bayer rggb = CLIMG_BAYER_RGGB;
    CHECK_REFUSED(rgb, climg_demosaic(gray, rgb, (climg_bayer)0), "pattern is 0");
    CHECK_REFUSED(rgb, climg_demosaic(new_roi(gray, 0, 0, 4, 1), new_roi(rgb, 0, 0, 4, 1), rggb),
                  "2x2");
    CHECK_REFUSED_AS(rgb, climg_demosaic(rgb, rgb, rggb), CLIMG_ERROR_UNSUPPORTED, "gray src");
    CHECK_REFUSED_AS(gray, climg_demosaic(gray, gray, rggb), CLIMG_ERROR_UNSUPPORTED, "three");
}

static void rounds_to_even_and_saturates(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 8, 1, CLIMG_GRAY, CLIMG_F32, 0.5, 1.5, 2.5, -1, 7e4, NAN,
                                INFINITY, -3e38);
    climg_image *dst = new_stored(context, desc_of(8, 1, CLIMG_GRAY, CLIMG_U16));
    CHECK_OK(climg_convert(src, dst, 1, 0));
    CHECK_PIXELS(dst, 0, 2, 2, 0, 65535, 0, 65535, 0);
}

/* Ties, subnormals and the edge of overflow, where runtimes' own conversions have differed. */
static void rounds_to_half_in_one_step(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 8, 1, CLIMG_GRAY, CLIMG_F32, 2049, 2051, 2049.001, 0x1p-25,
                                0x3p-25, 0x1.002p-25, 65519, 65520);
    climg_image *dst = new_stored(context, desc_of(8, 1, CLIMG_GRAY, CLIMG_F16));
    CHECK_OK(climg_convert(src, dst, 1, 0));
    CHECK_PIXELS(dst, 2048, 2052, 2050, 0, 0x1p-23, 0x1p-24, 65504, INFINITY);
}

static void convert_refuses_bad_arguments(climg_context *context)
{
    climg_image *rgb = new_stored(context, desc_of(4, 4, CLIMG_RGB, CLIMG_U8));
    climg_image *gray = new_stored(context, desc_of(4, 4, CLIMG_GRAY, CLIMG_F32));
    CHECK_REFUSED(gray, climg_convert(rgb, gray, 1, 0), "gray");
    CHECK_REFUSED(gray, climg_convert(gray, gray, NAN, 0), "scale");
    CHECK_REFUSED(gray, climg_normalize(rgb, gray, NULL), "gray");
    CHECK_REFUSED(
        gray,
        climg_normalize(gray, gray, CLIMG_WITH(climg_normalize_params, .std = climg_all(NAN))),
        "std");
    CHECK_REFUSED_AS(rgb, climg_normalize(rgb, rgb, NULL), CLIMG_ERROR_UNSUPPORTED, "f32");
}

int main(void)
{
    RUN_ON_BOTH(borders_continue_the_row);
    RUN_ON_BOTH(a_colour_suits_any_layout);
    RUN_ON_ONE(pad_refuses_bad_arguments);
    RUN_ON_BOTH(red_and_blue_keep_their_places);
    RUN_ON_ONE(color_refuses_bad_arguments);
    RUN_ON_ONE(channels_refuse_bad_arguments);
    RUN_ON_BOTH(an_roi_has_a_pattern_of_its_own);
    RUN_ON_ONE(demosaic_refuses_bad_arguments);
    RUN_ON_BOTH(rounds_to_even_and_saturates);
    RUN_ON_BOTH(rounds_to_half_in_one_step);
    RUN_ON_ONE(convert_refuses_bad_arguments);
    return fixture_finish();
}

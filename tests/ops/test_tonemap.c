/* Tone mapping at the signals whose light the standards tabulate. */
#include "support/fixture.h"

static climg_image *gray_of(climg_context *context, double signal)
{
    return IMAGE_OF(context, 1, 1, CLIMG_RGB, CLIMG_U16, (int)(65535 * signal + 0.5));
}

static void check_gray(climg_context *context, climg_transfer transfer, double peak, double signal,
                       double level)
{
    climg_image *dst = new_stored(context, desc_of(1, 1, CLIMG_RGB, CLIMG_U8));
    CHECK_OK(climg_tonemap(gray_of(context, signal), dst,
                           CLIMG_WITH(climg_tonemap_params, .transfer = transfer, .peak = peak)));
    CHECK_PIXELS(dst, level);
}

/* Below the knee, a level is 255 (nits / 100) ^ (1 / 2.4). */
static void pq_keeps_shadows_and_bends_the_peak_to_white(climg_context *context)
{
    const double one_nit = 0.149946, ten_nits = 0.299699, hundred = 0.508078, thousand = 0.751827;
    check_gray(context, CLIMG_TRANSFER_PQ, 0, 0, 0);
    check_gray(context, CLIMG_TRANSFER_PQ, 0, one_nit, 37);
    check_gray(context, CLIMG_TRANSFER_PQ, 0, ten_nits, 98);
    check_gray(context, CLIMG_TRANSFER_PQ, 0, hundred, 219); /* 69.5 nits, on the spline */
    check_gray(context, CLIMG_TRANSFER_PQ, 100, hundred, 255);
    check_gray(context, CLIMG_TRANSFER_PQ, 0, thousand, 255);
    check_gray(context, CLIMG_TRANSFER_PQ, 0, 1, 255);
}

/* On a display of 1000 nits, HLG's 75% and PQ's 58% are both the reference white of 203 nits. */
static void hlg_meets_pq_at_reference_white(climg_context *context)
{
    check_gray(context, CLIMG_TRANSFER_PQ, 1000, 0.580689, 242);
    check_gray(context, CLIMG_TRANSFER_HLG, 1000, 0.75, 242);
    check_gray(context, CLIMG_TRANSFER_HLG, 1000, 0, 0);
    check_gray(context, CLIMG_TRANSFER_HLG, 1000, 1, 255);
}

/* BT.709's red is 0.6274, 0.0691 and 0.0164 in BT.2020. These are their PQ signals at 20 nits. */
static void primaries_become_those_of_bt709(climg_context *context)
{
    climg_image *red = IMAGE_OF(context, 1, 1, CLIMG_RGB, CLIMG_U16, 20833, 10949, 6578);
    climg_image *dst = new_stored(context, desc_of(1, 1, CLIMG_RGB, CLIMG_U8));
    CHECK_OK(climg_tonemap(red, dst, NULL));
    CHECK_PIXELS_NEAR(dst, 2, 130, 0, 0); /* the display's gamma magnifies their rounding */
}

static void it_joins_the_kernel_that_decodes(climg_context *context)
{
    climg_image *frame = IMAGE_OF(context, 2, 2, CLIMG_P010, CLIMG_U16, 64 * 327, 32768, 32768);
    climg_image *deep = new_virtual(context, desc_of(2, 2, CLIMG_RGB, CLIMG_U16));
    climg_image *dst = new_stored(context, desc_of(2, 2, CLIMG_RGB, CLIMG_U8));
    const uint64_t before = test_counters(context).launches;
    CHECK_OK(climg_convert_color(frame, deep,
                                 CLIMG_WITH(climg_color_params, .matrix = CLIMG_MATRIX_BT2020)));
    CHECK_OK(climg_tonemap(deep, dst, NULL));
    CHECK_INT(test_counters(context).launches - before, 1);
    CHECK_PIXELS(dst, 98); /* 10 nits */

    CHECK_REFUSED(dst, climg_tonemap(deep, dst, CLIMG_WITH(climg_tonemap_params, .peak = 50)),
                  "peak is 50");
    CHECK_REFUSED(dst, climg_tonemap(deep, dst, CLIMG_WITH(climg_tonemap_params, .transfer = 3)),
                  "transfer is 3");
    CHECK_REFUSED_AS(dst, climg_tonemap(dst, dst, NULL), CLIMG_ERROR_UNSUPPORTED, "u16 to u8");
    CHECK_REFUSED_AS(dst, climg_tonemap(frame, dst, NULL), CLIMG_ERROR_UNSUPPORTED,
                     "climg_convert_color");
}

int main(void)
{
    RUN_ON_ONE(pq_keeps_shadows_and_bends_the_peak_to_white);
    RUN_ON_ONE(hlg_meets_pq_at_reference_white);
    RUN_ON_ONE(primaries_become_those_of_bt709);
    RUN_ON_BOTH(it_joins_the_kernel_that_decodes);
    return fixture_finish();
}

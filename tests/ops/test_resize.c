/* Known answers and refusals for resizing. */
#include "support/fixture.h"

#include <math.h>

static climg_image *resized_row(climg_image *src, int width, climg_filter filter, climg_align align)
{
    climg_desc desc = climg_image_desc(src);
    desc.width = width;
    climg_image *dst = new_stored(climg_image_context(src), desc);
    CHECK_OK(
        climg_resize(src, dst, CLIMG_WITH(climg_resize_params, .filter = filter, .align = align)));
    return dst;
}

static void samples_are_centred(climg_context *context)
{
    climg_image *step = IMAGE_OF(context, 2, 1, CLIMG_GRAY, CLIMG_U8, 0, 100);
    climg_image *ramp = IMAGE_OF(context, 5, 1, CLIMG_GRAY, CLIMG_U8, 0, 1, 2, 3, 4);
    CHECK_PIXELS(resized_row(step, 4, CLIMG_FILTER_DEFAULT, CLIMG_ALIGN_DEFAULT), 0, 25, 75, 100);
    CHECK_PIXELS(resized_row(ramp, 3, CLIMG_FILTER_NEAREST, CLIMG_ALIGN_DEFAULT), 0, 2, 4);
}

static void corners_line_up(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 3, 1, CLIMG_GRAY, CLIMG_U8, 20, 100, 60);
    const climg_align corners = CLIMG_ALIGN_CORNERS;
    CHECK_PIXELS(resized_row(src, 5, CLIMG_FILTER_LINEAR, corners), 20, 60, 100, 80, 60);
    CHECK_PIXELS(resized_row(src, 2, CLIMG_FILTER_CUBIC, corners), 20, 60);
    CHECK_PIXELS(resized_row(src, 1, CLIMG_FILTER_LINEAR, corners), 20);
}

static void b_and_c_shape_the_cubic(climg_context *context)
{
    climg_image *spike = IMAGE_OF(context, 4, 1, CLIMG_GRAY, CLIMG_U8, 60, 252, 60, 60);
    climg_image *same = stored_like(spike);
    climg_image *half = new_stored(context, desc_of(2, 1, CLIMG_GRAY, CLIMG_U8));
    /* The B-spline weighs 1, 4 and 1 sixths. Midway, OpenCV's cubic weighs -3, 19, 19, -3 of 32. */
    CHECK_OK(climg_resize(spike, same, CLIMG_WITH(climg_resize_params, .b = 1)));
    CHECK_PIXELS(same, 92, 188, 92, 60);
    CHECK_OK(climg_resize(spike, half, CLIMG_WITH(climg_resize_params, .c = 0.75)));
    CHECK_PIXELS(half, 174, 42);
}

static void conventions_that_clash_are_refused(climg_context *context)
{
    climg_image *image = new_stored(context, desc_of(8, 8, CLIMG_GRAY, CLIMG_U8));
    climg_image *deep = new_stored(context, desc_of(8, 8, CLIMG_GRAY, CLIMG_U16));
#define RESIZE(target, ...)                                                                        \
    climg_resize(target, target, CLIMG_WITH(climg_resize_params, __VA_ARGS__))
    CHECK_REFUSED(image, RESIZE(image, .c = -0.75), "Keys' a is -c");
    CHECK_REFUSED(image, RESIZE(image, .b = NAN), "from 0 to 1");
    CHECK_REFUSED(image, RESIZE(image, .filter = CLIMG_FILTER_AREA, .c = 1), "only the cubic");
    CHECK_REFUSED(image, RESIZE(image, .exact = 7), "no climg_exact");
    CHECK_REFUSED(image, RESIZE(image, .exact = CLIMG_EXACT_PILLOW, .c = 0.75), "c 0.5");
    CHECK_REFUSED(image, RESIZE(image, .exact = CLIMG_EXACT_PILLOW, .align = CLIMG_ALIGN_CORNERS),
                  "align is corners");
    CHECK_REFUSED(image, RESIZE(image, .first_item = 1), "only climg_resize_rects");
    CHECK_REFUSED_AS(deep, RESIZE(deep, .exact = CLIMG_EXACT_PILLOW), CLIMG_ERROR_UNSUPPORTED,
                     "takes u8");
}

/* Camera i shows the levels 10 i and 10 i + 1, and its boxes take one pixel each. */
static int fill_batch(climg_image *batch, const int *found, int cameras)
{
    climg_context *context = climg_image_context(batch);
    const climg_rect boxes[] = { { 0, 0, 1, 1 }, { 1, 0, 1, 1 } };
    climg_image *crops = virtual_like(batch);
    int used = 0;
    for (int i = 0; i < cameras; used += found[i++]) {
        climg_image *view = IMAGE_OF(context, 2, 1, CLIMG_GRAY, CLIMG_U8, 10 * i, 10 * i + 1);
        CHECK_OK(climg_resize_rects(view, crops, boxes, found[i],
                                    CLIMG_WITH(climg_resize_params, .first_item = used)));
        CHECK_OK(climg_invert(crops, batch));
    }
    return used;
}

static void cameras_share_a_batch(climg_context *context)
{
    const climg_desc desc = batch_of(4, desc_of(1, 1, CLIMG_GRAY, CLIMG_U8));
    climg_image *batch = new_listed(context, desc, SAMPLE_LIST(7));
    CHECK_INT(fill_batch(batch, (const int[]){ 0, 0, 0 }, 3), 0);
    CHECK_PIXELS(batch, 7, 7, 7, 7);
    CHECK_INT(fill_batch(batch, (const int[]){ 1, 0, 2 }, 3), 3);
    CHECK_PIXELS(batch, 255, 235, 234, 7);

    const climg_counters before = test_counters(context);
    CHECK_INT(fill_batch(batch, (const int[]){ 0, 2, 2, 0 }, 4), 4);
    CHECK_INT(test_counters(context).launches - before.launches, 2);
    CHECK_INT(test_counters(context).builds, before.builds);
    CHECK_PIXELS(batch, 245, 244, 235, 234);
}

static void a_batch_that_starts_late_is_read_by_its_items(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 1, 1, CLIMG_GRAY, CLIMG_U8, 9);
    climg_image *crops = new_virtual(context, batch_of(3, climg_image_desc(src)));
    const climg_rect all[] = { { 0, 0, 1, 1 }, { 0, 0, 1, 1 } };
    const climg_resize_params *last = CLIMG_WITH(climg_resize_params, .first_item = 2);
    CHECK_ERROR(climg_resize_rects(src, crops, all, 2, last), CLIMG_ERROR_ARGUMENT,
                "room for 0 to 1 from first_item on");
    CHECK_OK(climg_resize_rects(src, crops, all, 1, last));
    uint8_t levels[3];
    double sums[3];
    CHECK_ERROR(climg_download(crops, levels, 0, 3), CLIMG_ERROR_ARGUMENT, "only items 2 to 2");
    CHECK_ERROR(climg_sum(crops, sums, 3), CLIMG_ERROR_ARGUMENT, "climg_image_items");
    CHECK_PIXELS(new_items(crops, 2, 1), 9);
}

static picture resized_on(climg_skeleton skeleton, const picture *src, int width, int height,
                          const climg_resize_params *params)
{
    climg_context *context = fixture_context(skeleton);
    climg_image *from = new_stored(context, src->desc);
    climg_image *to = new_stored(context, desc_of(width, height, src->desc.layout, CLIMG_U8));
    picture_upload(src, from);
    CHECK_OK(climg_resize(from, to, params));
    return picture_download(to);
}

/* The CPU skeleton has a way for halves, and others by how far apart a vector's taps lie. */
static void skeletons_agree_on_bytes_at_every_ratio(void)
{
    const climg_layout layouts[] = { CLIMG_NV12, CLIMG_RGB, CLIMG_RGBX };
    const double ratios[] = { 0.3, 1, 1.5, 2, 2.1, 2.2, 3, 4, 4.3, 4.45, 5.5, 6.2 };
    const int widths[] = { 9, 17, 33, 70, 2150 };
    rng random = rng_named("ratios");
    for (size_t l = 0; l < (test_is_long() ? COUNT_OF(layouts) : 1); l++)
        for (size_t i = 0; i < 2 * COUNT_OF(ratios) * COUNT_OF(widths); i++) {
            const double ratio = ratios[i / 2 % COUNT_OF(ratios)];
            const int width = widths[i / 2 / COUNT_OF(ratios)], height = 6;
            const climg_desc desc =
                desc_of((int)(width * ratio), (int)(height * ratio), layouts[l], CLIMG_U8);
            const climg_resize_params *params =
                CLIMG_WITH(climg_resize_params, .siting = (climg_siting)(1 + i % 2));
            picture src = picture_random(desc, i % 2 ? PATTERN_NOISE : PATTERN_EXTREMES, &random);
            picture cpu = resized_on(CLIMG_SKELETON_CPU, &src, width, height, params);
            picture gpu = resized_on(CLIMG_SKELETON_GPU, &src, width, height, params);
            CHECK_BYTES(cpu.samples, gpu.samples, picture_size(&cpu) * sizeof(double));
            picture_free(&src);
            picture_free(&cpu);
            picture_free(&gpu);
            fixture_release_images();
        }
}

static climg_image *new_ramp(climg_context *context, int width)
{
    picture ramp = picture_new(desc_of(width, 1, CLIMG_GRAY, CLIMG_F32));
    for (int x = 0; x < width; x++)
        ramp.samples[x] = x;
    climg_image *image = new_stored(context, ramp.desc);
    picture_upload(&ramp, image);
    picture_free(&ramp);
    return image;
}

/* The expected values came from NPP 13. */
static void npp_alignment_matches_npp(climg_context *context)
{
    climg_image *ramp = new_ramp(context, 500);
    climg_image *linear = resized_row(ramp, 600, CLIMG_FILTER_LINEAR, CLIMG_ALIGN_NPP);
    climg_image *nearest = resized_row(ramp, 600, CLIMG_FILTER_NEAREST, CLIMG_ALIGN_NPP);
    CHECK_PIXELS_NEAR(new_roi(linear, 0, 0, 4, 1), 0.0005, 0, 0.583, 1.417, 2.25);
    CHECK_PIXELS(new_roi(nearest, 0, 0, 10, 1), 0, 1, 1, 2, 3, 4, 5, 6, 6, 7);
}

static void positions_hold_at_the_widest_size(climg_context *context)
{
    const int64_t from = CLIMG_MAX_SIDE, to = from - 7;
    picture result = picture_download(resized_row(new_ramp(context, (int)from), (int)to,
                                                  CLIMG_FILTER_NEAREST, CLIMG_ALIGN_CENTER));
    for (int64_t x = 0; x < to; x++)
        CHECK_INT(result.samples[x], (2 * x + 1) * from / (2 * to));
    picture_free(&result);
}

static void transparent_pixels_leave_no_fringe(climg_context *context)
{
    climg_image *src =
        IMAGE_OF(context, 2, 1, CLIMG_RGBA, CLIMG_U8, 255, 255, 255, 255, 0, 0, 0, 0);
    CHECK_PIXELS(resized_row(src, 1, CLIMG_FILTER_LINEAR, CLIMG_ALIGN_CENTER), 255, 255, 255, 128);
}

static void resize_refuses_bad_arguments(climg_context *context)
{
    climg_image *src = new_stored(context, desc_of(8, 8, CLIMG_RGB, CLIMG_U8));
    climg_image *dst = new_stored(context, batch_of(2, desc_of(4, 4, CLIMG_RGB, CLIMG_U8)));
    const climg_rect good[3] = { { 0, 0, 8, 8 }, { 7, 7, 1, 1 }, { 1, 1, 2, 2 } };
    const climg_rect bad[] = {
        { 4, 4, 5, 4 }, { -1, 0, 2, 2 }, { 0, 0, 0, 2 }, { 0, 0, 2, -2 }, { INT32_MAX, 0, 2, 2 }
    };
    CHECK_REFUSED(dst, climg_resize(src, dst, CLIMG_WITH(climg_resize_params, .filter = 99)),
                  "filter");
    CHECK_REFUSED(dst, climg_resize(src, dst, CLIMG_WITH(climg_resize_params, .align = 99)),
                  "align");
    CHECK_REFUSED(dst, climg_resize_rects(src, dst, good, 3, NULL), "3");
    CHECK_REFUSED(dst, climg_resize_rects(src, dst, good, -1, NULL), "-1");
    CHECK_REFUSED(dst, climg_resize_rects(src, dst, NULL, 1, NULL), "rects");
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const climg_rect rects[] = { good[0], bad[i] };
        CHECK_REFUSED(dst, climg_resize_rects(src, dst, rects, 2, NULL), "rect");
    }
}

static void letterbox_centres_the_largest_fit(void)
{
    climg_letterbox box;
    CHECK_OK(climg_letterbox_fit(1920, 1080, 640, 640, &box));
    CHECK_BYTES(&box.rect, (&(climg_rect){ 0, 140, 640, 360 }), sizeof box.rect);

    rng random = rng_named("letterbox");
    for (int i = 0; i < 2000; i++) {
        int side[4];
        for (int s = 0; s < 4; s++)
            side[s] = rng_int(&random, 1, rng_one_in(&random, 4) ? CLIMG_MAX_SIDE : 700);
        const double scale = fmin((double)side[2] / side[0], (double)side[3] / side[1]);
        CHECK_OK(climg_letterbox_fit(side[0], side[1], side[2], side[3], &box));
        CHECK_NEAR(box.rect.width, fmax(1, scale * side[0]), 0.500001);
        CHECK_NEAR(box.rect.height, fmax(1, scale * side[1]), 0.500001);
        CHECK_INT(box.rect.x, (side[2] - box.rect.width) / 2);
        CHECK_INT(box.rect.y, (side[3] - box.rect.height) / 2);
        CHECK_NEAR(box.rect.width / box.scale_x, side[0], 1e-6);
        CHECK_NEAR(box.rect.height / box.scale_y, side[1], 1e-6);
    }
    CHECK_ERROR(climg_letterbox_fit(0, 1, 1, 1, &box), CLIMG_ERROR_ARGUMENT, "climg_letterbox_fit");
    CHECK_ERROR(climg_letterbox_fit(1, 1, 1, 1, NULL), CLIMG_ERROR_ARGUMENT, "out");
}

static climg_image *resized(climg_image *src, int width, int height, climg_filter filter,
                            int antialias)
{
    climg_desc desc = climg_image_desc(src);
    desc.width = width;
    desc.height = height;
    climg_image *dst = new_stored(climg_image_context(src), desc);
    CHECK_OK(climg_resize(
        src, dst, CLIMG_WITH(climg_resize_params, .filter = filter, .antialias = antialias)));
    return dst;
}

static void antialiasing_follows_pillow(climg_context *context)
{
    climg_image *comb = IMAGE_OF(context, 32, 1, CLIMG_GRAY, CLIMG_U8, 255, 0, 0, 0);
    CHECK_PIXELS(resized(comb, 8, 1, CLIMG_FILTER_LINEAR, 1), 73, 64, 64, 64, 64, 64, 64, 46);
}

static void a_nan_reaches_only_the_pixels_that_weigh_it(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 5, 1, CLIMG_GRAY, CLIMG_F32, 1, 1, 1, 1, NAN);
    CHECK_PIXELS(resized(src, 5, 1, CLIMG_FILTER_CUBIC, 0), 1, 1, 1, 1, NAN);
    CHECK_PIXELS(resized(src, 5, 1, CLIMG_FILTER_LANCZOS, 1), 1, 1, 1, 1, NAN);
    CHECK_PIXELS_NEAR(resized(src, 3, 1, CLIMG_FILTER_AREA, 0), 1e-6, 1, 1, NAN);
}

static void the_longest_sums_do_not_drift(climg_context *context)
{
    climg_image *wide = IMAGE_OF(context, 300007, 1, CLIMG_BGRX, CLIMG_U16, 65534, 40001, 3, 777);
    climg_image *tall = IMAGE_OF(context, 1, 30011, CLIMG_BGRX, CLIMG_U16, 65534, 40001, 3, 777);
    CHECK_PIXELS(resized(wide, 1, 1, CLIMG_FILTER_AREA, 0), 65534, 40001, 3, 777);
    CHECK_PIXELS(resized(tall, 1, 2, CLIMG_FILTER_LANCZOS, 1), 65534, 40001, 3, 777);
}

/* In one pass, this would take a million million steps. */
static void the_longest_row_becomes_a_column(climg_context *context)
{
    climg_image *row = IMAGE_OF(context, CLIMG_MAX_SIDE, 1, CLIMG_GRAY, CLIMG_U16, 100, 300);
    CHECK_PIXELS(resized(row, 1, CLIMG_MAX_SIDE, CLIMG_FILTER_AREA, 0), 200);
}

static void nearest_refuses_antialiasing(climg_context *context)
{
    climg_image *image = new_stored(context, desc_of(8, 8, CLIMG_GRAY, CLIMG_U8));
    const climg_resize_params *params =
        CLIMG_WITH(climg_resize_params, .filter = CLIMG_FILTER_NEAREST, .antialias = 1);
    CHECK_REFUSED_AS(image, climg_resize(image, image, params), CLIMG_ERROR_UNSUPPORTED,
                     "linear, cubic, lanczos");
}

int main(void)
{
    RUN_ON_BOTH(samples_are_centred);
    RUN_ON_BOTH(corners_line_up);
    RUN_ON_BOTH(b_and_c_shape_the_cubic);
    RUN_ON_ONE(conventions_that_clash_are_refused);
    RUN_ON_BOTH(cameras_share_a_batch);
    RUN_ON_ONE(a_batch_that_starts_late_is_read_by_its_items);
    RUN(skeletons_agree_on_bytes_at_every_ratio);
    RUN_ON_BOTH(npp_alignment_matches_npp);
    RUN_ON_BOTH(positions_hold_at_the_widest_size);
    RUN_ON_BOTH(transparent_pixels_leave_no_fringe);
    RUN_ON_ONE(resize_refuses_bad_arguments);
    RUN(letterbox_centres_the_largest_fit);
    RUN_ON_BOTH(antialiasing_follows_pillow);
    RUN_ON_BOTH(a_nan_reaches_only_the_pixels_that_weigh_it);
    RUN_ON_BOTH(the_longest_sums_do_not_drift);
    RUN_ON_ONE(the_longest_row_becomes_a_column);
    RUN_ON_ONE(nearest_refuses_antialiasing);
    return fixture_finish();
}

/* Known answers for work on video frames directly. Pictures list Y, U and V for every pixel. */
#include "support/fixture.h"

static climg_image *new_plane(const climg_image *frame, int index)
{
    climg_image *plane = NULL;
    CHECK_OK(climg_image_plane(frame, index, &plane));
    return fixture_keep(plane);
}

/* U is 10 more for each pixel to the right of where it is sited, and V 10 more for each below. */
static climg_image *new_ramps(climg_context *context, int width, int height, double site_x)
{
    picture ramps = picture_new(desc_of(width, height, CLIMG_NV12, CLIMG_U8));
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            double *pixel = picture_at(&ramps, 0, x, y);
            pixel[0] = 10 * y + x;
            pixel[1] = 10 * (x - x % 2 + site_x);
            pixel[2] = 10 * (y - y % 2 + 0.5);
        }
    climg_image *frame = new_stored(context, ramps.desc);
    picture_upload(&ramps, frame);
    picture_free(&ramps);
    return frame;
}

static climg_image *new_nv12(climg_context *context, int width, int height)
{
    return new_stored(context, desc_of(width, height, CLIMG_NV12, CLIMG_U8));
}

/* Halved, pixel d lies at 2 d + 0.5. An odd side changes nothing in that. */
static void resized_chroma_keeps_its_siting(climg_context *context)
{
    climg_image *small = new_nv12(context, 5, 2);
    CHECK_OK(climg_resize(new_ramps(context, 10, 4, 0), small, NULL));
    CHECK_PIXELS(new_plane(small, 1), 5, 15, 45, 15, 80, 15);
    CHECK_OK(climg_resize(new_ramps(context, 10, 4, 0.5), small,
                          CLIMG_WITH(climg_resize_params, .siting = CLIMG_SITING_CENTER)));
    CHECK_PIXELS(new_plane(small, 1), 15, 15, 55, 15, 85, 15);
}

static void a_crop_may_start_at_any_pixel(climg_context *context)
{
    climg_image *crop = new_nv12(context, 4, 2);
    CHECK_OK(climg_resize_rects(new_ramps(context, 8, 4, 0), crop, &(climg_rect){ 1, 1, 4, 2 }, 1,
                                NULL));
    CHECK_PIXELS(new_plane(crop, 0), 11, 12, 13, 14, 21, 22, 23, 24);
    CHECK_PIXELS(new_plane(crop, 1), 10, 15, 30, 15);
}

static void flipped_chroma_keeps_its_siting(climg_context *context)
{
    climg_image *even = new_nv12(context, 6, 2), *odd = new_nv12(context, 5, 2);
    CHECK_OK(climg_flip(new_ramps(context, 6, 2, 0), even, CLIMG_AXIS_X));
    CHECK_PIXELS(new_plane(even, 0), 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10);
    CHECK_PIXELS(new_plane(even, 1), 40, 5, 30, 5, 10, 5);
    CHECK_OK(climg_flip(new_ramps(context, 5, 2, 0), odd, CLIMG_AXIS_X));
    CHECK_PIXELS(new_plane(odd, 1), 40, 5, 20, 5, 0, 5);
    CHECK_OK(
        climg_flip_sited(new_ramps(context, 6, 2, 0.5), even, CLIMG_AXIS_X, CLIMG_SITING_CENTER));
    CHECK_PIXELS(new_plane(even, 1), 45, 5, 25, 5, 5, 5);
}

static void turned_chroma_keeps_its_siting(climg_context *context)
{
    climg_image *turned = new_nv12(context, 4, 4);
    CHECK_OK(climg_rotate(new_ramps(context, 4, 4, 0), turned, 90, NULL));
    CHECK_PIXELS(new_roi(new_plane(turned, 0), 0, 0, 4, 1), 3, 13, 23, 33);
    CHECK_PIXELS(new_plane(turned, 1), 20, 5, 20, 20, 5, 5, 5, 20);
}

static climg_image *moved(climg_context *context, const picture *src, int way, climg_siting siting)
{
    climg_desc desc = src->desc;
    climg_image *from = new_stored(context, desc);
    picture_upload(src, from);
    if (way % 2) {
        desc.width = src->desc.height;
        desc.height = src->desc.width;
    }
    climg_image *to = new_stored(context, desc);
    CHECK_OK(
        way < 4 ? climg_rotate(from, to, 90 * way, CLIMG_WITH(climg_warp_params, .siting = siting))
        : way == 5 ? climg_transpose_sited(from, to, siting)
                   : climg_flip_sited(from, to, way == 4 ? CLIMG_AXIS_X : CLIMG_AXIS_Y, siting));
    return to;
}

/* One goes by rows and the other by a warp. */
static void skeletons_move_frames_alike(void)
{
    rng random = rng_named("moves");
    for (int i = 0; i < 8 * 7; i++) {
        const climg_desc desc = desc_of(790 + i % 2, 6 + i / 2 % 2, CLIMG_NV12, CLIMG_U8);
        const climg_siting siting = i / 4 % 2 ? CLIMG_SITING_CENTER : CLIMG_SITING_LEFT;
        picture src = picture_random(desc, PATTERN_NOISE, &random);
        CHECK_SAME_IMAGES(moved(fixture_context(CLIMG_SKELETON_CPU), &src, i / 8, siting),
                          moved(fixture_context(CLIMG_SKELETON_GPU), &src, i / 8, siting));
        picture_free(&src);
        fixture_release_images();
    }
}

static void padding_is_black_by_default(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 1, 1, CLIMG_P010, CLIMG_U16, 640, 1280, 1920);
    climg_image *dst = new_stored(context, desc_of(3, 1, CLIMG_P010, CLIMG_U16));
    CHECK_OK(climg_pad(src, dst, 2, 0, NULL));
    CHECK_PIXELS(dst, 4096, 32768, 32768, 4096, 32768, 32768, 640, 1280, 1920);
    CHECK_OK(climg_pad(src, dst, 2, 0, CLIMG_WITH(climg_border_params, .value = { { 100, 1e9 } })));
    CHECK_PIXELS(new_roi(dst, 0, 0, 2, 1), 128, 1023 * 64, 0);
}

static void ten_bits_stay_ten_bits(climg_context *context)
{
    climg_image *high = IMAGE_OF(context, 2, 1, CLIMG_P010, CLIMG_U16, 0, 0, 0, 5 * 64, 0, 0);
    climg_image *wider = new_stored(context, desc_of(4, 1, CLIMG_P010, CLIMG_U16));
    CHECK_OK(climg_resize(high, wider, NULL));
    CHECK_PIXELS(new_plane(wider, 0), 0, 64, 4 * 64, 5 * 64);

    climg_image *low = IMAGE_OF(context, 2, 1, CLIMG_I010, CLIMG_U16, 0, 0, 0, 1023, 0, 0);
    wider = new_stored(context, desc_of(4, 1, CLIMG_I010, CLIMG_U16));
    CHECK_OK(climg_resize(low, wider, CLIMG_WITH(climg_resize_params, .c = 0.5)));
    CHECK_PIXELS(new_plane(wider, 0), 0, 208, 815, 1023);
}

static void a_letterbox_takes_a_launch_for_each_plane(climg_context *context)
{
    climg_image *frame = new_ramps(context, 8, 4, 0);
    climg_image *small = new_virtual(context, desc_of(4, 2, CLIMG_NV12, CLIMG_U8));
    climg_image *boxed = new_virtual(context, desc_of(4, 4, CLIMG_NV12, CLIMG_U8));
    climg_image *result = stored_like(boxed);
    const climg_counters before = test_counters(context);
    CHECK_OK(climg_resize(frame, small, NULL));
    CHECK_OK(climg_pad(small, boxed, 0, 2, NULL));
    CHECK_OK(climg_copy(boxed, result));
    CHECK_INT(test_counters(context).launches - before.launches, 2);
    CHECK_PIXELS(new_plane(result, 1), 128, 128, 128, 128, 5, 15, 45, 15);
    CHECK_PIXELS(new_plane(new_roi(boxed, 2, 2, 2, 2), 1), 45, 15);
}

static void a_frame_serves_whole_and_by_planes_at_once(climg_context *context)
{
    climg_image *frame = new_ramps(context, 4, 2, 0), *flipped = virtual_like(frame);
    climg_image *luma = new_virtual(context, desc_of(4, 2, CLIMG_GRAY, CLIMG_U8));
    CHECK_OK(climg_flip(frame, flipped, CLIMG_AXIS_Y));
    CHECK_OK(climg_convert_color(flipped, luma,
                                 CLIMG_WITH(climg_color_params, .range = CLIMG_RANGE_FULL)));
    CHECK_OK(climg_add(luma, new_plane(flipped, 0), new_plane(frame, 0), 0));
    CHECK_PIXELS(new_plane(frame, 0), 20, 22, 24, 26, 0, 2, 4, 6);
}

static void blur_faces(climg_image *frame, climg_image *preview, int side)
{
    for (int i = 0; i < 2; i++) {
        climg_image *face = new_roi(frame, 2 + 300 * i, 4, side, side - 2 * i);
        CHECK_OK(climg_gaussian(face, face, 1.2 + side / 60.0, 0, NULL));
    }
    CHECK_OK(climg_resize(frame, preview, NULL));
}

static void faces_of_new_sizes_cost_only_launches(climg_context *context)
{
    enum { LARGEST = 280 };
    rng random = rng_named("faces");
    climg_image *frame = new_noise(context, desc_of(601, 291, CLIMG_P010, CLIMG_U16), &random);
    climg_image *preview = new_stored(context, desc_of(200, 97, CLIMG_P010, CLIMG_U16));
    climg_image *original = stored_like(frame);
    CHECK_OK(climg_copy(frame, original));
    blur_faces(frame, preview, 4);

    const climg_counters before = test_counters(context);
    blur_faces(frame, preview, 50);
    blur_faces(frame, preview, LARGEST);
    const climg_counters after = test_counters(context);
    CHECK_INT(after.builds, before.builds);
    CHECK_INT(after.allocations, before.allocations);
    CHECK_INT(after.launches - before.launches, 2 * (2 * 3 + 2));
    const climg_rect around[] = {
        { 0, 0, 601, 4 }, { 0, 0, 2, 291 }, { 2 + LARGEST, 0, 20, 291 }, { 0, 4 + LARGEST, 601, 7 }
    };
    for (const climg_rect *r = around; r < around + COUNT_OF(around); r++)
        CHECK_SAME_IMAGES(new_roi(frame, r->x, r->y, r->width, r->height),
                          new_roi(original, r->x, r->y, r->width, r->height));
}

static void what_frames_cannot_do_is_refused(climg_context *context)
{
    climg_image *src = new_nv12(context, 4, 4), *dst = new_nv12(context, 6, 6);
    CHECK_REFUSED(dst, climg_pad(src, dst, 1, 0, NULL), "make both even");
    CHECK_REFUSED(dst, climg_flip_sited(dst, dst, CLIMG_AXIS_X, 3), "no climg_siting");
    CHECK_REFUSED_AS(dst, climg_rotate(dst, dst, 30, NULL), CLIMG_ERROR_UNSUPPORTED,
                     "multiples of 90");
    CHECK_REFUSED_AS(dst, climg_rotate(src, dst, 90, NULL), CLIMG_ERROR_UNSUPPORTED, "turned size");
    CHECK_REFUSED_AS(
        dst, climg_resize(src, dst, CLIMG_WITH(climg_resize_params, .exact = CLIMG_EXACT_PILLOW)),
        CLIMG_ERROR_UNSUPPORTED, "any layout but video");
}

int main(void)
{
    RUN_ON_BOTH(resized_chroma_keeps_its_siting);
    RUN_ON_BOTH(a_crop_may_start_at_any_pixel);
    RUN_ON_BOTH(flipped_chroma_keeps_its_siting);
    RUN_ON_ONE(turned_chroma_keeps_its_siting);
    if (test_is_long())
        RUN(skeletons_move_frames_alike);
    RUN_ON_ONE(padding_is_black_by_default);
    RUN_ON_ONE(ten_bits_stay_ten_bits);
    RUN_ON_BOTH(a_letterbox_takes_a_launch_for_each_plane);
    RUN_ON_ONE(a_frame_serves_whole_and_by_planes_at_once);
    RUN_ON_BOTH(faces_of_new_sizes_cost_only_launches);
    RUN_ON_ONE(what_frames_cannot_do_is_refused);
    return fixture_finish();
}

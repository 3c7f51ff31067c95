/* Known answers for colours, boxes, overlays and masks, above all on frames. */
#include "support/fixture.h"

#include <math.h>

static const climg_color_params bt709 = { .struct_size = sizeof bt709,
                                          .matrix = CLIMG_MATRIX_BT709 };
static const climg_color green = { 0, 1, 0, 1 };

static climg_scalar value_in(climg_color color, climg_layout layout, climg_type type,
                             const climg_color_params *params)
{
    climg_scalar value;
    CHECK_OK(climg_color_for(color, desc_of(1, 1, layout, type), params, &value));
    return value;
}

#define CHECK_VALUE(value, ...) check_value(value, (climg_scalar){ { __VA_ARGS__ } })
static void check_value(climg_scalar actual, climg_scalar expected)
{
    for (int c = 0; c < 4; c++)
        CHECK_NEAR(actual.v[c], expected.v[c], 1e-9);
}

/* The levels are those of the colour bars in BT.601 and BT.709. */
static void a_colour_suits_every_format(void)
{
    const climg_color half_red = { 1, 0, 0, 0.5 };
    CHECK_VALUE(value_in(half_red, CLIMG_BGRA, CLIMG_F32, NULL), 0, 0, 1, 0.5);
    CHECK_VALUE(value_in(half_red, CLIMG_RGBA, CLIMG_U16, &bt709), 65535, 0, 0, 32767.5);
    CHECK_VALUE(value_in(half_red, CLIMG_BGR_PLANAR, CLIMG_U8, NULL), 0, 0, 255);
    CHECK_VALUE(value_in(half_red, CLIMG_GRAY, CLIMG_F16, NULL), 0.299);
    CHECK_VALUE(value_in(green, CLIMG_UYVY, CLIMG_U8, NULL), 145, 54, 34);
    CHECK_VALUE(value_in(green, CLIMG_NV12, CLIMG_U8, &bt709), 173, 42, 26);
    CHECK_VALUE(value_in(green, CLIMG_I010, CLIMG_U16, &bt709), 691, 167, 105);
    CHECK_VALUE(value_in(green, CLIMG_P010, CLIMG_U16, &bt709), 64 * 691, 64 * 167, 64 * 105);
    CHECK_VALUE(value_in(half_red, CLIMG_I444, CLIMG_U8,
                         CLIMG_WITH(climg_color_params, .range = CLIMG_RANGE_FULL)),
                76, 85, 255);
    const double own[12] = { 0, 0.2, 0, 1, 0, 0.4, 0, 2, 0, 0, 0, 3 };
    CHECK_VALUE(
        value_in(green, CLIMG_NV21, CLIMG_U8,
                 CLIMG_WITH(climg_color_params, .matrix = CLIMG_MATRIX_CUSTOM, .weights = own)),
        52, 104, 3);

    climg_scalar value;
    const climg_desc rgb = desc_of(1, 1, CLIMG_RGB, CLIMG_U8);
    CHECK_ERROR(climg_color_for((climg_color){ 0, 0, 0, 255 }, rgb, NULL, &value),
                CLIMG_ERROR_ARGUMENT, "color.alpha is 255");
    CHECK_ERROR(climg_color_for((climg_color){ NAN, 0, 0, 1 }, rgb, NULL, &value),
                CLIMG_ERROR_ARGUMENT, "color.red");
    CHECK_ERROR(climg_color_for(green, rgb, NULL, NULL), CLIMG_ERROR_ARGUMENT, "out is NULL");
    CHECK_ERROR(climg_color_for(green, desc_of(1, 1, CLIMG_RG, CLIMG_U8), NULL, &value),
                CLIMG_ERROR_UNSUPPORTED, "desc is rg");
}

static void green_in_a_frame_decodes_as_green(climg_context *context)
{
    climg_image *frame = new_stored(context, desc_of(2, 2, CLIMG_NV12, CLIMG_U8));
    climg_image *rgb = new_stored(context, desc_of(2, 2, CLIMG_RGB, CLIMG_U8));
    CHECK_OK(climg_fill(frame, value_in(green, CLIMG_NV12, CLIMG_U8, &bt709)));
    CHECK_OK(climg_convert_color(frame, rgb, &bt709));
    CHECK_PIXELS_NEAR(rgb, 1, 0, 255, 0);
}

static void later_boxes_win(climg_context *context)
{
    climg_image *image = IMAGE_OF(context, 6, 4, CLIMG_GRAY, CLIMG_U8, 9);
    const climg_drawn_box boxes[] = { { { 1, 0, 4, 4 }, 1, climg_all(1) },
                                      { { 4, -5, INT32_MAX, 7 }, 0, climg_all(2) },
                                      { { INT32_MIN, 0, INT32_MAX, 4 }, INT32_MAX, climg_all(3) },
                                      { { 2, 2, 0, 5 }, 0, climg_all(4) },
                                      { { -1, 2, 2, 9 }, 1, climg_all(5) } };
    const uint64_t before = test_counters(context).launches;
    CHECK_OK(climg_draw_boxes(image, boxes, COUNT_OF(boxes)));
    CHECK_OK(climg_draw_boxes(image, NULL, 0));
    CHECK_OK(climg_draw_boxes(image, boxes + 2, 2));
    CHECK_INT(test_counters(context).launches - before, 1);
    CHECK_PIXELS(image, 9, 1, 1, 1, 2, 2, /**/ 9, 1, 9, 9, 2, 2, /**/ 5, 1, 9, 9, 1, 9, /**/ 5, 1,
                 1, 1, 1, 9);

    const climg_drawn_box backwards = { .rect = { 3, 3, -2, 1 } }, thin = { .thickness = -1 };
    CHECK_REFUSED(image, climg_draw_boxes(image, &backwards, 1), "boxes[0] is -2x1");
    CHECK_REFUSED(image, climg_draw_boxes(image, &thin, 1), "thickness -1");
    CHECK_REFUSED(image, climg_draw_boxes(image, NULL, 1), "boxes is NULL");
    CHECK_REFUSED(image, climg_draw_boxes(image, boxes, -1), "count is -1");
}

/* Scattered dots, over a box that hides whole tiles and the box before it. */
static void many_boxes_take_one_launch(climg_context *context)
{
    enum { WIDTH = 600, HEIGHT = 130, COUNT = WIDTH * HEIGHT };
    static climg_drawn_box boxes[2 + COUNT / 50];
    static uint8_t expected[COUNT], actual[COUNT];
    boxes[0] = (climg_drawn_box){ { 300, 70, 9, 9 }, 0, climg_all(1) };
    boxes[1] = (climg_drawn_box){ { 0, 0, WIDTH, HEIGHT }, 0, climg_all(0) };
    for (int i = 2; i < (int)COUNT_OF(boxes); i++) {
        const int at = i * 7919 % COUNT;
        boxes[i] = (climg_drawn_box){ { at % WIDTH, at / WIDTH, 1, 1 }, 0, climg_all(i % 256) };
        expected[at] = (uint8_t)i;
    }
    climg_image *image = IMAGE_OF(context, WIDTH, HEIGHT, CLIMG_GRAY, CLIMG_U8, 9);
    CHECK_OK(climg_draw_boxes(image, boxes, 1));
    const climg_counters before = test_counters(context);
    CHECK_OK(climg_draw_boxes(image, boxes, COUNT_OF(boxes)));
    const climg_counters after = test_counters(context);
    CHECK_INT(after.launches - before.launches, 1);
    CHECK_INT(after.builds + after.allocations, before.builds + before.allocations);
    CHECK_OK(climg_download(image, actual, 0, sizeof actual));
    CHECK_BYTES(actual, expected, sizeof actual);
}

/* Stray low bits show which samples were written. A box takes all the chroma that it touches. */
static void only_what_is_drawn_on_changes(climg_context *context)
{
    climg_image *frame = new_stored(context, desc_of(4, 2, CLIMG_P010, CLIMG_U16));
    uint16_t samples[] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 };
    CHECK_OK(climg_upload(frame, samples, 0, sizeof samples));
    const climg_drawn_box dot = { { 1, 1, 1, 1 }, 0, { { 650, 1300, 65535 } } };
    climg_image *none = IMAGE_OF(context, 4, 2, CLIMG_GRAY, CLIMG_U8, 0);
    climg_image *clear = IMAGE_OF(context, 3, 1, CLIMG_BGRA, CLIMG_U8, 9, 9, 9, 0);
    CHECK_OK(climg_draw_boxes(frame, &dot, 1));
    CHECK_OK(climg_fill_masked(none, frame, dot.value));
    CHECK_OK(climg_overlay(clear, frame, 1, 0, NULL));
    CHECK_OK(climg_download(frame, samples, 0, sizeof samples));
    const uint16_t expected[] = { 1, 2, 3, 4, 5, 640, 7, 8, 1280, 65472, 11, 12 };
    CHECK_BYTES(samples, expected, sizeof samples);
}

static void check_frame(const climg_image *frame, const uint8_t expected[12])
{
    uint8_t samples[12];
    CHECK_OK(climg_download(frame, samples, 0, sizeof samples));
    CHECK_BYTES(samples, expected, sizeof samples);
}

static void a_mask_weighs_chroma_by_what_it_covers(climg_context *context)
{
    climg_image *frame = IMAGE_OF(context, 4, 2, CLIMG_NV12, CLIMG_U8, 50, 100, 200);
    climg_image *mask = IMAGE_OF(context, 4, 2, CLIMG_GRAY, CLIMG_U8, 0, 1, 0, 0, 0, 0, 0, 0);
    const uint64_t before = test_counters(context).launches;
    CHECK_OK(climg_fill_masked(mask, frame, (climg_scalar){ { 90, 140, 0 } }));
    CHECK_INT(test_counters(context).launches - before, 1);
    check_frame(frame, (uint8_t[]){ 50, 90, 50, 50, 50, 50, 50, 50, 110, 150, 100, 200 });
    CHECK_REFUSED_AS(frame, climg_fill_masked(frame, frame, climg_all(0)), CLIMG_ERROR_UNSUPPORTED,
                     "mask is nv12");
}

static void a_logo_lies_anywhere_on_a_frame(climg_context *context)
{
    climg_image *frame = IMAGE_OF(context, 4, 2, CLIMG_NV12, CLIMG_U8, 23, 122, 226);
    climg_image *logo = IMAGE_OF(context, 2, 1, CLIMG_RGBA, CLIMG_U8, 0, 255, 0, 255, 9, 9, 9, 0);
    CHECK_OK(climg_overlay(logo, frame, 1, 1, &bt709));
    const uint64_t builds = test_counters(context).builds;
    CHECK_OK(climg_overlay(logo, frame, -1, 0, &bt709));
    CHECK_OK(climg_overlay(logo, frame, INT32_MAX, INT32_MIN, &bt709));
    CHECK_INT(test_counters(context).builds, builds);
    check_frame(frame, (uint8_t[]){ 23, 23, 23, 23, 23, 173, 23, 23, 102, 176, 122, 226 });
    CHECK_REFUSED_AS(frame, climg_overlay(frame, frame, 0, 0, NULL), CLIMG_ERROR_UNSUPPORTED,
                     "top is nv12");
}

/* The last row of an odd height stands for two, and must still be blended only once. */
static void alpha_over_takes_frames_and_either_order(climg_context *context)
{
    climg_image *veil = IMAGE_OF(context, 3, 3, CLIMG_RGBA, CLIMG_U8, 255, 0, 0, 51);
    climg_image *frame = IMAGE_OF(context, 3, 3, CLIMG_NV12, CLIMG_U8, 31, 140, 40);
    CHECK_OK(climg_alpha_over(veil, frame, frame));
    CHECK_PIXELS(frame, 41, 130, 80);
    climg_image *bgr = IMAGE_OF(context, 3, 3, CLIMG_BGR, CLIMG_U8, 100, 50, 0);
    CHECK_OK(climg_alpha_over(veil, bgr, bgr));
    CHECK_PIXELS(bgr, 80, 40, 51);
}

static void classes_become_colours(climg_context *context)
{
    const uint8_t palette[4][256] = {
        { 0, 10, 20 }, { 0, 11, 21 }, { 0, 12, 22 }, { 0, 255, 128 }
    };
    climg_image *classes = IMAGE_OF(context, 3, 1, CLIMG_GRAY, CLIMG_U8, 2, 0, 1);
    climg_image *colours = new_stored(context, desc_of(3, 1, CLIMG_RGBA, CLIMG_U8));
    CHECK_OK(climg_lookup(classes, colours, palette, sizeof palette));
    CHECK_PIXELS(colours, 20, 21, 22, 128, 0, 0, 0, 0, 10, 11, 12, 255);
    CHECK_REFUSED(colours, climg_lookup(classes, colours, palette, 256),
                  "from gray to rgba takes 1024");
}

int main(void)
{
    RUN(a_colour_suits_every_format);
    RUN_ON_ONE(green_in_a_frame_decodes_as_green);
    RUN_ON_BOTH(later_boxes_win);
    RUN_ON_BOTH(many_boxes_take_one_launch);
    RUN_ON_BOTH(only_what_is_drawn_on_changes);
    RUN_ON_BOTH(a_mask_weighs_chroma_by_what_it_covers);
    RUN_ON_BOTH(a_logo_lies_anywhere_on_a_frame);
    RUN_ON_BOTH(alpha_over_takes_frames_and_either_order);
    RUN_ON_ONE(classes_become_colours);
    return fixture_finish();
}

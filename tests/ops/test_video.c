/* Known answers for video and MIPI layouts. */
#include "support/fixture.h"

#define COLOR(...) CLIMG_WITH(climg_color_params, __VA_ARGS__)

static climg_image *converted(const climg_image *src, climg_layout layout, climg_type type,
                              const climg_color_params *params)
{
    const climg_desc from = climg_image_desc(src);
    climg_image *dst =
        new_stored(climg_image_context(src), desc_of(from.width, from.height, layout, type));
    CHECK_OK(climg_convert_color(src, dst, params));
    return dst;
}

static climg_image *of_bytes(climg_context *context, climg_desc desc, const void *bytes,
                             size_t size)
{
    climg_image *image = new_stored(context, desc);
    CHECK_INT(climg_desc_bytes(desc), size);
    CHECK_OK(climg_upload(image, bytes, 0, size));
    return image;
}

static void ten_bits_keep_black_and_white(climg_context *context)
{
    /* The low bits of white's luma are no part of its level. */
    climg_image *frame = IMAGE_OF(context, 2, 1, CLIMG_P010, CLIMG_U16, 64 * 64, 512 * 64, 512 * 64,
                                  940 * 64 + 63, 512 * 64, 512 * 64);
    CHECK_PIXELS(converted(frame, CLIMG_RGB, CLIMG_U16, NULL), 0, 0, 0, 65535, 65535, 65535);
    CHECK_PIXELS(converted(frame, CLIMG_NV12, CLIMG_U8, NULL), 16, 128, 128, 235, 128, 128);

    /* BT.709's red, as in its colour bars. */
    climg_image *red = IMAGE_OF(context, 1, 1, CLIMG_RGB, CLIMG_U16, 65535, 0, 0);
    CHECK_PIXELS(converted(red, CLIMG_P010, CLIMG_U16, COLOR(.matrix = CLIMG_MATRIX_BT709)),
                 250 * 64, 409 * 64, 960 * 64);
}

static void a_copy_keeps_every_bit(climg_context *context)
{
    climg_image *frame = IMAGE_OF(context, 1, 1, CLIMG_P010, CLIMG_U16, 65535, 4097, 33);
    climg_image *copy = stored_like(frame);
    CHECK_OK(climg_copy(frame, copy));
    CHECK_PIXELS(copy, 65535, 4097, 33);
}

static void linear_chroma_follows_its_siting(climg_context *context)
{
    const uint8_t ramp[] = { 9, 9, 9, 9, 9, 100, 7, 140, 7, 180, 7 };
    climg_image *frame = of_bytes(context, desc_of(5, 1, CLIMG_NV12, CLIMG_U8), ramp, sizeof ramp);
    climg_image *left =
        converted(frame, CLIMG_I444, CLIMG_U8, COLOR(.chroma = CLIMG_CHROMA_LINEAR));
    CHECK_PIXELS(left, 9, 100, 7, 9, 120, 7, 9, 140, 7, 9, 160, 7, 9, 180, 7);
    CHECK_PIXELS(converted(frame, CLIMG_I444, CLIMG_U8,
                           COLOR(.chroma = CLIMG_CHROMA_LINEAR, .siting = CLIMG_SITING_CENTER)),
                 9, 100, 7, 9, 110, 7, 9, 130, 7, 9, 150, 7, 9, 170, 7);
    /* 1, 2, 1 about each even column, with the ends repeated. */
    CHECK_PIXELS(converted(left, CLIMG_NV12, CLIMG_U8, COLOR(.chroma = CLIMG_CHROMA_LINEAR)), 9,
                 105, 7, 9, 105, 7, 9, 140, 7, 9, 140, 7, 9, 175, 7);
}

/* A part of the result starts anywhere in a block, and still sees the chroma beside it. */
static void linear_chroma_fuses(climg_context *context)
{
    rng random = rng_named("linear");
    const climg_color_params *linear =
        COLOR(.chroma = CLIMG_CHROMA_LINEAR, .siting = CLIMG_SITING_CENTER);
    climg_image *frame = new_noise(context, desc_of(75, 11, CLIMG_NV12, CLIMG_U8), &random);
    climg_image *stored = converted(frame, CLIMG_RGB, CLIMG_U8, linear),
                *later = virtual_like(stored);
    CHECK_OK(climg_convert_color(frame, later, linear));
    for (int start = 0; start < 4; start++) {
        climg_image *fused = new_stored(context, desc_of(66 + start, 7, CLIMG_RGB, CLIMG_U8));
        climg_image *expected = stored_like(fused);
        const uint64_t before = test_counters(context).launches;
        CHECK_OK(climg_flip(new_roi(later, start, start, 66 + start, 7), fused, CLIMG_AXIS_X));
        CHECK_INT(test_counters(context).launches - before, 1);
        CHECK_OK(climg_flip(new_roi(stored, start, start, 66 + start, 7), expected, CLIMG_AXIS_X));
        CHECK_SAME_IMAGES(fused, expected);
    }
}

static void other_matrices_are_taken(climg_context *context)
{
    climg_image *yuv = IMAGE_OF(context, 1, 1, CLIMG_I444, CLIMG_U8, 100, 138, 148);
    /* 100 + 1.140 * 20; 100 - 0.394 * 10 - 0.581 * 20; 100 + 2.032 * 10. */
    CHECK_PIXELS(converted(yuv, CLIMG_BGR, CLIMG_U8, COLOR(.matrix = CLIMG_MATRIX_ANALOG)), 120, 84,
                 123);
    const double weights[12] = { 1, 0, 0, 1, 0, 0.5, 0, 0, 0, -1, 2, -8 };
    CHECK_PIXELS(converted(yuv, CLIMG_BGR, CLIMG_U8,
                           COLOR(.matrix = CLIMG_MATRIX_CUSTOM, .weights = weights)),
                 150, 69, 101);
}

static void mipi_groups_unpack_inside_a_chain(climg_context *context)
{
    const uint8_t ten[] = { 0xff, 0, 0x80, 1, 0x27, 2, 0, 0, 0, 1 },
                  twelve[] = { 0xab, 0x12, 0x3c };
    climg_image *raw = of_bytes(context, desc_of(5, 1, CLIMG_RAW10, CLIMG_U16), ten, sizeof ten);
    climg_image *gray = new_virtual(context, desc_of(5, 1, CLIMG_GRAY, CLIMG_U16));
    climg_image *inverted = new_stored(context, desc_of(4, 1, CLIMG_GRAY, CLIMG_U16));
    const uint64_t before = test_counters(context).launches;
    CHECK_OK(climg_convert_color(raw, gray, NULL));
    CHECK_OK(climg_invert(new_roi(gray, 1, 0, 4, 1), inverted));
    CHECK_INT(test_counters(context).launches - before, 1);
    CHECK_PIXELS(inverted, 65535 - 1, 65535 - 514, 65535 - 4, 65535 - 9);
    raw = of_bytes(context, desc_of(2, 1, CLIMG_RAW12, CLIMG_U16), twelve, sizeof twelve);
    CHECK_PIXELS(converted(raw, CLIMG_GRAY, CLIMG_U16, NULL), 0xabc, 0x123);
}

static void bad_arguments_are_refused(climg_context *context)
{
    climg_image *frame = new_stored(context, desc_of(4, 2, CLIMG_NV21, CLIMG_U8));
    climg_image *rgb = new_stored(context, desc_of(4, 2, CLIMG_RGB, CLIMG_U16));
    climg_image *gray = new_stored(context, desc_of(4, 2, CLIMG_GRAY, CLIMG_U16));
    climg_image *pairs = new_stored(context, desc_of(4, 2, CLIMG_RG, CLIMG_U16));
    climg_image *raw = new_stored(context, desc_of(4, 2, CLIMG_RAW10, CLIMG_U16)), *none = NULL;
    const double huge[12] = { 1e300 };
    CHECK_REFUSED(rgb, climg_convert_color(frame, rgb, COLOR(.chroma = (climg_chroma)3)),
                  "chroma is 3");
    CHECK_REFUSED(rgb, climg_convert_color(frame, rgb, COLOR(.siting = (climg_siting)3)),
                  "siting is 3");
    CHECK_REFUSED(rgb, climg_convert_color(frame, rgb, COLOR(.matrix = CLIMG_MATRIX_CUSTOM)),
                  "weights is NULL");
    CHECK_REFUSED(rgb, climg_convert_color(frame, rgb, COLOR(.weights = huge)),
                  "CLIMG_MATRIX_CUSTOM");
    CHECK_REFUSED(
        rgb, climg_convert_color(frame, rgb, COLOR(.matrix = CLIMG_MATRIX_CUSTOM, .weights = huge)),
        "finite");
    CHECK_REFUSED(
        rgb,
        climg_convert_color(frame, rgb,
                            COLOR(.matrix = CLIMG_MATRIX_ANALOG, .range = CLIMG_RANGE_LIMITED)),
        "leave range out");
    CHECK_ERROR(climg_convert_color(pairs, rgb, NULL), CLIMG_ERROR_UNSUPPORTED,
                "climg_reorder_channels");
    CHECK_ERROR(climg_convert_color(raw, rgb, NULL), CLIMG_ERROR_UNSUPPORTED, "climg_demosaic");
    CHECK_ERROR(climg_convert_color(gray, raw, NULL), CLIMG_ERROR_UNSUPPORTED, "only be a source");
    CHECK_ERROR(climg_fill(raw, climg_all(0)), CLIMG_ERROR_UNSUPPORTED, "only be a source");
    CHECK_ERROR(climg_invert(raw, gray), CLIMG_ERROR_UNSUPPORTED, "unpacked first");
    double sum = 0;
    CHECK_ERROR(climg_sum(raw, &sum, 1), CLIMG_ERROR_UNSUPPORTED, "unpacked first");
    CHECK_ERROR(climg_image_virtual(context, 4, 2, CLIMG_RAW12, CLIMG_U16, &none),
                CLIMG_ERROR_UNSUPPORTED, "stored");
    CHECK_ERROR(climg_image_create(context, 4, 2, CLIMG_P010, CLIMG_U8, &none),
                CLIMG_ERROR_UNSUPPORTED, "has u16 samples");
    CHECK_ERROR(climg_image_roi(raw, (climg_rect){ 2, 0, 2, 2 }, &none), CLIMG_ERROR_ARGUMENT,
                "multiples of 4");
}

int main(void)
{
    RUN_ON_ONE(ten_bits_keep_black_and_white);
    RUN_ON_ONE(a_copy_keeps_every_bit);
    RUN_ON_ONE(linear_chroma_follows_its_siting);
    RUN_ON_BOTH(linear_chroma_fuses);
    RUN_ON_ONE(other_matrices_are_taken);
    RUN_ON_ONE(mipi_groups_unpack_inside_a_chain);
    RUN_ON_ONE(bad_arguments_are_refused);
    return fixture_finish();
}

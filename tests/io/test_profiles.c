/* Metadata as a C caller handles it. The scripts in peers/ check it against Pillow. */
#include "files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const climg_metadata linear = { .struct_size = sizeof linear, .gamma = 1 };

/* sRGB's primaries, but with red and blue changing places. */
static const climg_metadata linear_swapped = {
    .struct_size = sizeof linear_swapped,
    .gamma = 1,
    .chromaticities = { 0.3127, 0.329, 0.15, 0.06, 0.3, 0.6, 0.64, 0.33 },
};

static double encoded(double light)
{
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

static double level(const climg_picture *picture, size_t index)
{
    if (picture->desc.type == CLIMG_F32)
        return ((const float *)picture->pixels)[index];
    return picture->desc.type == CLIMG_U8 ? ((const uint8_t *)picture->pixels)[index] / 255.0
                                          : ((const uint16_t *)picture->pixels)[index] / 65535.0;
}

static void check_conversion(climg_layout layout, climg_type type, rng *random)
{
    const climg_picture before = random_picture(random, (climg_desc){ 7, 3, layout, type, 2 });
    const size_t samples = before.bytes / climg_type_size(type);
    for (size_t i = 0; type == CLIMG_F32 && i < samples; i++)
        ((float *)before.pixels)[i] = (float)rng_int(random, 0, 1000) / 1000;
    climg_picture after = before;
    after.pixels = memcpy(zeroed(before.bytes), before.pixels, before.bytes);
    CHECK_OK(climg_picture_convert_profile(&after, &linear_swapped, NULL));

    const size_t channels = (size_t)climg_layout_channels(layout);
    const size_t step = climg_layout_planes(layout) > 1 ? 7 * 3 : 1;
    for (size_t i = 0; i < samples; i++) {
        const size_t channel = i / step % channels;
        const size_t source = channels == 1 ? i : i + 2 * step - 2 * channel * step;
        if (channel == 3)
            CHECK(level(&after, i) == level(&before, i));
        else
            CHECK_NEAR(level(&after, i), encoded(level(&before, source)),
                       type == CLIMG_U8 ? 1.0 / 255 : 1e-4);
    }
    free(before.pixels);
    free(after.pixels);
}

static void every_layout_is_converted_but_for_its_fourth_channel(void)
{
    static const climg_type types[] = { CLIMG_U8, CLIMG_U16, CLIMG_F32 };
    rng random = rng_named("profiles");
    for (climg_layout layout = CLIMG_GRAY; layout <= CLIMG_BGR_PLANAR; layout++) {
        for (size_t i = 0; i < COUNT_OF(types); i++)
            check_conversion(layout, types[i], &random);
    }
}

static void a_load_converts_to_another_files_profile(void)
{
    climg_picture picture;
    climg_metadata metadata = CLIMG_INIT(climg_metadata);
    CHECK_OK(decode(BLOB("P5 1 1 255\n\x80"),
                    CLIMG_WITH(climg_load_params, .colors_of = &linear, .metadata = &metadata),
                    &picture));
    CHECK_INT(*(const uint8_t *)picture.pixels, 55);
    CHECK(metadata.gamma == 1 && metadata.pages == 1 && !metadata.unread);
    climg_metadata_release(&metadata);
    CHECK(metadata.gamma == 0 && metadata.struct_size == sizeof metadata);
    climg_picture_release(&picture);
}

static void bad_arguments(void)
{
    uint8_t samples[6] = { 0 };
    climg_picture picture = { { 2, 2, CLIMG_NV12, CLIMG_U8, 1 }, .pixels = samples, .bytes = 6 };
    CHECK_ERROR(climg_picture_convert_profile(&picture, &linear, NULL), CLIMG_ERROR_UNSUPPORTED,
                "2x2 nv12");
    CHECK_ERROR(climg_picture_convert_profile(
                    &picture, CLIMG_WITH(climg_metadata, .icc = "junk", .icc_bytes = 4), NULL),
                CLIMG_ERROR_ARGUMENT, "no gray or RGB profile");
    picture.bytes = 5;
    CHECK_ERROR(climg_picture_convert_profile(&picture, NULL, NULL), CLIMG_ERROR_ARGUMENT,
                "takes 6");
    CHECK_ERROR(climg_picture_convert_profile(NULL, NULL, NULL), CLIMG_ERROR_ARGUMENT, "NULL");

    const blob file = BLOB("P5 1 1 255\nz");
    climg_metadata unset = { 0 };
    CHECK_ERROR(decode(file, CLIMG_WITH(climg_load_params, .metadata = &unset), &picture),
                CLIMG_ERROR_ARGUMENT, "CLIMG_INIT");
    CHECK_ERROR(
        decode(file, CLIMG_WITH(climg_load_params, .srgb = 1, .colors_of = &linear), &picture),
        CLIMG_ERROR_ARGUMENT, "both set");
}

int main(void)
{
    uint8_t black = 0;
    climg_picture dot = { { 1, 1, CLIMG_GRAY, CLIMG_U8, 1 }, .pixels = &black, .bytes = 1 };
    if (!was_built(climg_picture_convert_profile(&dot, &linear, NULL)))
        test_skip("there is no Little CMS");
    RUN(every_layout_is_converted_but_for_its_fourth_channel);
    RUN(a_load_converts_to_another_files_profile);
    RUN(bad_arguments);
    return 0;
}

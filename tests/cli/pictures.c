#include "pictures.h"

#include <math.h>
#include <stdlib.h>

void need_format_of(const char *path)
{
    if (climg_save_check(u8_image(1, 1, CLIMG_GRAY), path, NULL) != CLIMG_OK)
        test_skip(climg_last_error());
}

double noise(int x, int y, int channel)
{
    uint32_t mixed =
        ((uint32_t)x * 4 + (uint32_t)channel) * 0x9E3779B1U + (uint32_t)y * 0x85EBCA77U;
    mixed = (mixed ^ (mixed >> 15)) * 0xC2B2AE3DU;
    return mixed >> 24;
}

double noise_luma(int x, int y, int channel)
{
    (void)channel;
    return floor((9798 * noise(x, y, 0) + 19235 * noise(x, y, 1) + 3735 * noise(x, y, 2) + 16384) /
                 32768);
}

double inverted_noise(int x, int y, int channel)
{
    return 255 - noise(x, y, channel);
}

void write_noise(const char *path, int width, int height, climg_layout layout)
{
    const climg_desc desc = u8_image(width, height, layout);
    const size_t bytes = climg_desc_bytes(desc);
    uint8_t *pixels = zeroed(bytes);
    uint8_t *next = pixels;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            for (int channel = 0; channel < climg_layout_channels(layout); channel++)
                *next++ = (uint8_t)noise(x, y, channel);
    CHECK_OK(climg_picture_write(&(climg_picture){ .desc = desc, .pixels = pixels, .bytes = bytes },
                                 path, NULL));
    free(pixels);
}

double sample_linear(pixel_formula *image, int width, int height, double x, double y, int channel)
{
    double sum = 0;
    for (int tap = 0; tap < 4; tap++) {
        const double tap_x = floor(x) + (tap & 1);
        const double tap_y = floor(y) + (tap >> 1);
        sum += (1 - fabs(x - tap_x)) * (1 - fabs(y - tap_y)) *
               image((int)fmin(fmax(tap_x, 0), width - 1), (int)fmin(fmax(tap_y, 0), height - 1),
                     channel);
    }
    return sum;
}

double sample_antialiased(pixel_formula *image, int width, int height, double factor, int x, int y,
                          int channel)
{
    double sum = 0, weights = 0;
    for (int v = (int)fmax((y - 1) * factor, 0); v < fmin((y + 2) * factor, height); v++) {
        for (int u = (int)fmax((x - 1) * factor, 0); u < fmin((x + 2) * factor, width); u++) {
            const double weight = fmax(1 - fabs((u + 0.5) / factor - (x + 0.5)), 0) *
                                  fmax(1 - fabs((v + 0.5) / factor - (y + 0.5)), 0);
            sum += weight * image(u, v, channel);
            weights += weight;
        }
    }
    return sum / weights;
}

static double sample_at(const climg_picture *picture, int x, int y, int channel)
{
    const climg_desc desc = picture->desc;
    const int index = climg_layout_planes(desc.layout) > 1
                          ? (channel * desc.height + y) * desc.width + x
                          : (y * desc.width + x) * climg_layout_channels(desc.layout) + channel;
    if (desc.type == CLIMG_U8)
        return ((const uint8_t *)picture->pixels)[index];
    if (desc.type == CLIMG_U16)
        return ((const uint16_t *)picture->pixels)[index];
    CHECK_INT(desc.type, CLIMG_F32);
    return ((const float *)picture->pixels)[index];
}

void check_pixels(const climg_picture *picture, pixel_formula *expected, double tolerance)
{
    for (int y = 0; y < picture->desc.height; y++) {
        for (int x = 0; x < picture->desc.width; x++) {
            for (int c = 0; c < climg_layout_channels(picture->desc.layout); c++) {
                const double actual = sample_at(picture, x, y, c);
                CHECK_THAT(fabs(actual - expected(x, y, c)) <= tolerance,
                           "channel %d at (%d, %d) is %g, not %g", c, x, y, actual,
                           expected(x, y, c));
            }
        }
    }
}

void check_picture(const char *path, climg_desc desc, pixel_formula *expected, double tolerance)
{
    climg_picture picture;
    CHECK_OK(climg_picture_read(path, NULL, &picture));
    CHECK_INT(picture.desc.width, desc.width);
    CHECK_INT(picture.desc.height, desc.height);
    CHECK_INT(picture.desc.layout, desc.layout);
    CHECK_INT(picture.desc.type, desc.type);
    check_pixels(&picture, expected, tolerance);
    climg_picture_release(&picture);
}

climg_desc picture_desc(const char *path)
{
    climg_picture picture;
    CHECK_OK(climg_picture_read(path, NULL, &picture));
    const climg_desc desc = picture.desc;
    climg_picture_release(&picture);
    return desc;
}

/* Makes the files that programs read, and checks those they write against formulas. */
#ifndef CLIMG_TESTS_PICTURES_H
#define CLIMG_TESTS_PICTURES_H

#include "shell.h"

#include <climg/io.h>

/* Skips the program if this build cannot write such a file. */
void need_format_of(const char *path);

/* Writes u8 noise that depends on nothing but the position and the channel. */
void write_noise(const char *path, int width, int height, climg_layout layout);
double noise(int x, int y, int channel);

/* The gray of RGB noise, for any channel. */
double noise_luma(int x, int y, int channel);

/* The negative of the noise. */
double inverted_noise(int x, int y, int channel);

typedef double pixel_formula(int x, int y, int channel);

/* Samples a width x height image between its pixels. Taps outside repeat the edge. */
double sample_linear(pixel_formula *image, int width, int height, double x, double y, int channel);

/* A pixel of the image shrunk by a factor, with a triangle that is that much wider. */
double sample_antialiased(pixel_formula *image, int width, int height, double factor, int x, int y,
                          int channel);

/* The file holds one image, of u8, u16 or f32, whose samples are those of expected. */
void check_picture(const char *path, climg_desc desc, pixel_formula *expected, double tolerance);
void check_pixels(const climg_picture *picture, pixel_formula *expected, double tolerance);

climg_desc picture_desc(const char *path);

static inline climg_desc u8_image(int width, int height, climg_layout layout)
{
    return (climg_desc){ width, height, layout, CLIMG_U8, 1 };
}

#endif

/* The pieces that references share. */
#ifndef CLIMG_CATALOG_SAMPLING_H
#define CLIMG_CATALOG_SAMPLING_H

#include "catalog/op.h"

/* A pixel lasts until the next one is read from the same picture. */
const double *source_pixel(const trial *t, int source, place at);

/* Channel c of a source's pixel. A gray source spreads over the channels. */
double source_sample(const trial *t, int source, place at, int c);
void expect_pixel(expected *out, const double *pixel, int channels);

/* Where channel c of one colour layout lies in another. */
int matching_channel(climg_layout from, int c, climg_layout to);

/* The first source's pixel at any coordinates, by the border rule and args.value. */
const double *bordered_pixel(const trial *t, climg_border border, int item, int64_t x, int64_t y);

/* A weighted sum of pixels, with colour weighted by alpha where the layout has it.
   Start from { .of = &picture }. */
typedef struct blend {
    const picture *of;
    double plain[4], by_alpha[3], alpha_size;
} blend;

void blend_add(blend *self, const double *pixel, double weight);
void blend_expect(const blend *self, expected *out);

/* The pixels that share a pixel's chroma, itself included. Returns how many there are. */
int block_members(climg_desc desc, place at, place members[4]);

/* The nearest sample that a video layout's levels have. Other layouts leave it as it is. */
double nearest_level(climg_layout layout, double sample);

/* The triangle, Keys, Hamming or Lanczos weight of a tap at this distance. */
double filter_weight(climg_filter filter, double distance);

/* What a warp reads at (x, y) in the first source, allowing it to be misplaced by 1/256 pixel. */
void expect_warped(const trial *t, int item, double x, double y, expected *out);

/* Where OpenCV's nearest filter looks, which no alignment of the library does. */
#define ALIGN_TRUNCATED ((climg_align)(CLIMG_ALIGN_NPP + 100))

/* Where d, a multiple of a half, looks when `from` pixels become `to`. Ties come out exactly. */
double resize_position(climg_align align, double d, double from, double to);

/* A part of the first source, resized to dst's size. */
void expect_resized(const trial *t, climg_rect part, place at, expected *out);
void expect_resized_by_pillow(const trial *t, climg_rect part, place at, expected *out);

#endif

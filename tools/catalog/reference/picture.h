/* Images on the host, as doubles. Nothing here shares code with the library. */
#ifndef CLIMG_CATALOG_PICTURE_H
#define CLIMG_CATALOG_PICTURE_H

#include "catalog/reference/zeroed.h"

#include <climg/climg.h>

#include <stdbool.h>

CLIMG_BEGIN_DECLS

typedef struct place {
    int item, x, y;
} place;

/* Channels are interleaved whatever the layout, and video repeats chroma over its block. */
typedef struct picture {
    climg_desc desc;
    int channels;
    double *samples;
    /* Without samples, each pixel comes from this when it is read. */
    const double *(*fetch)(void *owner, place at);
    void *owner;
} picture;

typedef enum pixel_pattern {
    PATTERN_NOISE,
    PATTERN_FLAT,
    PATTERN_EXTREMES, /* the ends of the range, and their neighbours */
    PATTERN_WILD      /* extremes; for floats also NaN, infinities and the largest values */
} pixel_pattern;

picture picture_described(climg_desc desc); /* with no samples */
picture picture_new(climg_desc desc);
void picture_free(picture *self);
size_t picture_size(const picture *self);

/* A pixel's channels. A picture with one item stands for a whole batch. */
double *picture_at(const picture *self, int item, int x, int y);
const double *picture_read(const picture *self, place at);

/* Where packed planes and items lie. Returns the size of it all. */
size_t planes_packed(climg_desc desc, climg_plane *planes);
size_t plane_row_bytes(climg_desc desc, int plane);
int plane_rows(climg_desc desc, int plane);

/* Where channel c of a pixel lies. */
size_t sample_offset(climg_desc desc, const climg_plane *planes, place at, int c);
double sample_load(climg_type type, const void *bytes);
void sample_store(climg_type type, void *bytes, double value); /* which it rounds */

/* The same at a place in an image, in any layout. */
double sample_load_at(climg_desc desc, const climg_plane *planes, const uint8_t *bytes, place at,
                      int c);
void sample_store_at(climg_desc desc, const climg_plane *planes, uint8_t *bytes, place at, int c,
                     double value);

/* To and from samples in memory, touching no other byte. Every step must be explicit. */
void picture_encode(const picture *self, const climg_plane *planes, void *bytes);
picture picture_decode(climg_desc desc, const climg_plane *planes, const void *bytes);

/* To nearest with ties to even. Integers saturate, and take NaN as 0. */
double round_to(climg_type type, double value);
double type_lowest(climg_type type);
double type_highest(climg_type type);
double type_white(climg_type type);
size_t type_bytes(climg_type type);
bool type_is_float(climg_type type);

/* The distance between the f16 values around this one. */
double half_ulp(double value);

/* Equal but for NaN payloads and the sign of a zero. */
bool same_sample(double a, double b);

int layout_channels(climg_layout layout);
int layout_planes(climg_layout layout);
bool layout_has_alpha(climg_layout layout);
bool layout_is_bgr(climg_layout layout);
bool layout_is_video(climg_layout layout);
bool layout_is_mipi(climg_layout layout);

/* The size of the block of pixels that share chroma or bytes: 1 but for video and MIPI. */
int layout_block_width(climg_layout layout);
int layout_block_height(climg_layout layout);

/* The bits of a level in video and MIPI, and else 0. A sample is its level times the unit. */
int layout_bits(climg_layout layout);
int layout_level_unit(climg_layout layout);

CLIMG_END_DECLS

#endif

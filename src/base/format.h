/* What layouts and sample types are made of. */
#ifndef CLIMG_BASE_FORMAT_H
#define CLIMG_BASE_FORMAT_H

#include <climg/image.h>

#include <stdbool.h>

typedef struct plane_info {
    int samples;          /* for each block of pixels */
    int shift_x, shift_y; /* log2 of that block's size */
} plane_info;

typedef struct layout_info {
    const char *name;
    int channels;
    int planes;
    plane_info plane[CLIMG_MAX_PLANES];
    bool has_alpha;
    bool is_bgr;
    bool is_video;
    bool is_mipi;         /* its plane counts bytes, which a block's pixels share */
    int shift_x, shift_y; /* log2 of the block that shares a chroma sample, or bytes */
    climg_type type;      /* if it has only one */
    int bits;             /* of a level, in such a layout */
    int low_bits;         /* unused, below the level: a sample is its level << low_bits */
    bool has_v_first;     /* in a plane of chroma pairs */
    bool has_luma_second; /* in a plane of all three channels */
} layout_info;

typedef struct type_info {
    const char *name;
    int size;
    bool is_float;
    double lowest, highest, white;
} type_info;

/* A pixel as kernels take it: each channel's bits, zero-extended. */
typedef struct pixel_bits {
    uint32_t channel[4];
} pixel_bits;

/* NULL for an unknown value. */
const layout_info *layout_of(climg_layout layout);
const type_info *type_of(climg_type type);

/* Checks a caller's description, and turns a count of 0 into 1. */
climg_status desc_check(climg_desc *desc);

size_t desc_row_bytes(climg_desc desc, int plane);
int desc_rows(climg_desc desc, int plane);

/* Blocks in a plane's row. As with rows, one that is cut short counts. */
int desc_columns(climg_desc desc, int plane);

/* The size of what a plane counts as a sample, to which it must be aligned. */
size_t desc_sample_bytes(climg_desc desc);

/* One plane as an image of its own; climg_image_plane says how. */
climg_desc desc_of_plane(climg_desc desc, int plane);

/* The channel whose samples come at this place in each of a plane's blocks. */
int layout_channel_at(const layout_info *layout, int plane, int place);

/* For messages: "640x480 rgb u8", or "50 of 64x128 rgb-planar f32". */
typedef struct desc_label {
    char chars[64];
} desc_label;
desc_label desc_name(climg_desc desc);

/* Puts a climg_rgb() colour in the layout's own channels; any other scalar is unchanged. */
climg_scalar scalar_resolve(climg_scalar value, climg_layout layout, climg_type type);

/* Resolves a value for a video layout, and rounds it to samples that the layout's levels have. */
climg_scalar scalar_on_levels(climg_scalar value, climg_layout layout);

/* Rounds to nearest even, in one step. Integers saturate, and take NaN as 0. */
uint32_t sample_bits(double value, climg_type type);

/* scalar_resolve, then sample_bits for each channel. */
pixel_bits scalar_bits(climg_scalar value, climg_layout layout, climg_type type);

#endif

/* The sampling that rotation, affine and perspective maps, undistortion and remapping share. */
#ifndef CLIMG_OPS_WARP_H
#define CLIMG_OPS_WARP_H

#include "ops/checks.h"

#include <climg/warp.h>

/* The twins of cl/ops/warp/maps.cl. */
typedef enum map_kind {
    MAP_AFFINE,
    MAP_AFFINE_LIST,
    MAP_PERSPECTIVE,
    MAP_IMAGES,
    MAP_LENS
} map_kind;

typedef struct affine_map {
    cl_long origin[2], along_x[2], along_y[2];
} affine_map;

typedef struct split_row {
    cl_float coarse[3], fine[3];
} split_row;

typedef struct perspective_map {
    split_row rows[3];
    cl_int centre[2];
} perspective_map;

typedef struct lens_axis {
    cl_float centre, per_pixel, zoom, shift, focal, tangential;
} lens_axis;

typedef struct lens_map {
    lens_axis x, y;
    cl_float k1, k2, k3, unused;
} lens_map;

/* How a warp finds each pixel's source. */
typedef struct warp_map {
    map_kind kind;
    union map_params {
        affine_map affine;
        perspective_map perspective;
        lens_map lens;
    } params;
    const affine_map *list;
    int list_count;
    const climg_image *images[2];
} warp_map;

/* Checks the images, and reads the params with their defaults filled in. */
climg_status warp_prepare(const climg_image *src, const climg_image *dst,
                          const climg_warp_params *params, climg_warp_params *own);

climg_status warp_apply(const climg_image *src, climg_image *dst, const warp_map *map,
                        const climg_warp_params *own);

#endif

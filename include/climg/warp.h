/* Rotation, warps, flips and transposition. Each destination pixel looks up its source, so there
   are no holes. Pixel centres lie at whole coordinates. */
#ifndef CLIMG_WARP_H
#define CLIMG_WARP_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

typedef struct climg_warp_params {
    size_t struct_size;
    climg_filter filter; /* nearest, linear or cubic */
    climg_border border;
    climg_scalar value; /* of a constant border, and of a position that is not finite */
    int inverse;        /* non-zero: a matrix maps destination to source */
    /* The rest is for rotation. The source's centre lands on the destination's centre plus the
       shift or, with has_pivot, the pivot lands on itself plus the shift. */
    int has_pivot;
    double pivot_x, pivot_y;
    double shift_x, shift_y;
    double scale;        /* 0 means 1 */
    climg_siting siting; /* of a video frame's chroma, in src and dst alike */
    int reserved;        /* 0 */
} climg_warp_params;

/* A positive angle turns counter-clockwise as displayed. A video frame takes only multiples of 90,
   into a dst of the turned size; filter and border then play no part. */
CLIMG_CHECKED climg_status climg_rotate(const climg_image *src, climg_image *dst, double degrees,
                                        const climg_warp_params *params);

/* The smallest size that holds all of a width x height image, rotated and scaled. */
CLIMG_CHECKED climg_status climg_rotated_size(int width, int height, double degrees, double scale,
                                              int *rotated_width, int *rotated_height);

/* The matrix with which climg_affine does what climg_rotate does, between images of these sizes
   and with these params. */
CLIMG_CHECKED climg_status climg_rotation_matrix(int src_width, int src_height, int dst_width,
                                                 int dst_height, double degrees,
                                                 const climg_warp_params *params, double matrix[6]);

/* The matrix is 2x3, by rows, and takes (x, y, 1) in src to (x, y) in dst. One that is singular or
   not finite is refused. */
CLIMG_CHECKED climg_status climg_affine(const climg_image *src, climg_image *dst,
                                        const double matrix[6], const climg_warp_params *params);

/* Warps src into item i of the batch dst by the matrix at matrices + 6 * i, in one launch. Items
   from count on are left untouched, also by the rest of a chain if dst is virtual. */
CLIMG_CHECKED climg_status climg_affine_batch(const climg_image *src, climg_image *dst,
                                              const double *matrices, int count,
                                              const climg_warp_params *params);

/* The matrix is 3x3, by rows, and takes (x, y, 1) in src to (x * w, y * w, w) in dst. */
CLIMG_CHECKED climg_status climg_perspective(const climg_image *src, climg_image *dst,
                                             const double matrix[9],
                                             const climg_warp_params *params);

/* dst(x, y) = src(map_x(x, y), map_y(x, y)). The maps are gray f32 images of dst's size. */
CLIMG_CHECKED climg_status climg_remap(const climg_image *src, const climg_image *map_x,
                                       const climg_image *map_y, climg_image *dst,
                                       const climg_warp_params *params);

/* A pinhole camera: its focal lengths and principal point, in pixels. */
typedef struct climg_camera {
    double fx, fy, cx, cy;
} climg_camera;

/* What OpenCV's calibration gives: the camera, and its lens's distortion in that order. */
typedef struct climg_lens {
    size_t struct_size;
    climg_camera camera;
    double k1, k2, p1, p2, k3;
} climg_lens;

/* dst is what new_camera would have seen without distortion, where src was taken through lens.
   A new_camera of NULL is the lens's own. No map is stored, so a new lens costs nothing. */
CLIMG_CHECKED climg_status climg_undistort(const climg_image *src, climg_image *dst,
                                           const climg_lens *lens, const climg_camera *new_camera,
                                           const climg_warp_params *params);

/* CLIMG_AXIS_X mirrors left and right, CLIMG_AXIS_Y top and bottom, and CLIMG_AXIS_BOTH both. */
CLIMG_CHECKED climg_status climg_flip(const climg_image *src, climg_image *dst, climg_axis axis);

/* dst(x, y) = src(y, x), so dst is as wide as src is high. */
CLIMG_CHECKED climg_status climg_transpose(const climg_image *src, climg_image *dst);

/* The same for a video frame whose chroma has this siting; the calls above take it to be left.
   Where the move would take chroma off its sites, it is interpolated back onto them. */
CLIMG_CHECKED climg_status climg_flip_sited(const climg_image *src, climg_image *dst,
                                            climg_axis axis, climg_siting siting);
CLIMG_CHECKED climg_status climg_transpose_sited(const climg_image *src, climg_image *dst,
                                                 climg_siting siting);

CLIMG_END_DECLS

#endif

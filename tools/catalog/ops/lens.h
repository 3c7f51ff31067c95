/* How a lens travels in op_args.matrix, and where it looks. */
#ifndef CLIMG_CATALOG_LENS_H
#define CLIMG_CATALOG_LENS_H

#include <climg/warp.h>

CLIMG_BEGIN_DECLS

/* A camera is fx, fy, cx and cy, and the distortion k1, k2, p1, p2 and k3. */
enum { LENS_CAMERA = 0, LENS_DISTORTION = 4, LENS_NEW_CAMERA = 9, LENS_NUMBERS = 13 };

climg_status undistort_by(const double numbers[LENS_NUMBERS], const climg_image *src,
                          climg_image *dst, const climg_warp_params *params);

/* The position in the source of the result's (x, y). */
void lens_source(const double numbers[LENS_NUMBERS], double x, double y, double position[2]);

/* Those of every pixel, for a peer's remap: a plane of x, and then one of y. */
void lens_maps(const double numbers[LENS_NUMBERS], int width, int height, float *maps);

CLIMG_END_DECLS

#endif

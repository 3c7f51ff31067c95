/* Functions of a sample. An integer result rounds to even and saturates, and takes NaN as 0. */
#ifndef CLIMG_MATHS_H
#define CLIMG_MATHS_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

/* |v|. Alpha passes through. */
CLIMG_CHECKED climg_status climg_abs(const climg_image *src, climg_image *dst);

/* dst has src's type, or else f16 or f32, and alpha passes through. In f32 a root is correctly
   rounded, and the others are within 2 ulp. The logarithm is the natural one. */
CLIMG_CHECKED climg_status climg_sqrt(const climg_image *src, climg_image *dst);
CLIMG_CHECKED climg_status climg_exp(const climg_image *src, climg_image *dst);
CLIMG_CHECKED climg_status climg_log(const climg_image *src, climg_image *dst);

/* The length of the vector (x, y), such as two Sobel slopes. y has x's type or is f32, and spreads
   as in <climg/arithmetic.h>. dst has any type but s32. Nothing overflows on the way. */
CLIMG_CHECKED climg_status climg_magnitude(const climg_image *x, const climg_image *y,
                                           climg_image *dst);

/* Its angle from the x axis towards the y axis: at least 0, and less than `turn`. So pass 360 for
   degrees, 2 pi for radians, or 256 to fill a u8. The angle of (0, 0) is 0. */
CLIMG_CHECKED climg_status climg_phase(const climg_image *x, const climg_image *y, climg_image *dst,
                                       double turn);

/* dst is gray u8: 255 where low <= v <= high in every channel, else 0. The bounds are not rounded,
   and may be infinite. Those from climg_rgb leave a fourth channel free. */
CLIMG_CHECKED climg_status climg_in_range(const climg_image *src, climg_image *dst,
                                          climg_scalar low, climg_scalar high);

CLIMG_END_DECLS

#endif

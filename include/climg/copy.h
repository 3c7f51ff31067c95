/* Operations that move pixels without changing them. */
#ifndef CLIMG_COPY_H
#define CLIMG_COPY_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

/* A 1x1 src that is no video spreads over dst, here and under a mask. */
CLIMG_CHECKED climg_status climg_copy(const climg_image *src, climg_image *dst);
CLIMG_CHECKED climg_status climg_fill(climg_image *dst, climg_scalar value);

/* These write only where mask is not 0, so dst must be stored. mask is u8, and gray or in dst's
   layout. A frame's is gray, and each chroma sample becomes the mean of what its pixels would get.
 */
CLIMG_CHECKED climg_status climg_copy_masked(const climg_image *src, const climg_image *mask,
                                             climg_image *dst);
CLIMG_CHECKED climg_status climg_fill_masked(const climg_image *mask, climg_image *dst,
                                             climg_scalar value);

/* Puts src at (left, top) inside the larger dst, and fills the rest by the border rule. In video,
   that corner splits no chroma sample, and a value of all zeros stands for black. */
CLIMG_CHECKED climg_status climg_pad(const climg_image *src, climg_image *dst, int left, int top,
                                     const climg_border_params *params);

CLIMG_END_DECLS

#endif

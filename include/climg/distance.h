/* How far each pixel lies from the background. */
#ifndef CLIMG_DISTANCE_H
#define CLIMG_DISTANCE_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

/* The longest side of climg_distance's images. */
#define CLIMG_MAX_DISTANCE_SIDE 32768

/* The exact Euclidean distance in pixels to the nearest sample that is 0, correctly rounded. src is
   gray, of any type, and dst is gray f32 of its size. In an image with no 0, all are infinity. */
CLIMG_CHECKED climg_status climg_distance(const climg_image *src, climg_image *dst);

CLIMG_END_DECLS

#endif

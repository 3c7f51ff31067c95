/* Drawing on a stored image of any layout. Samples that are not drawn on keep their bits. */
#ifndef CLIMG_DRAW_H
#define CLIMG_DRAW_H

#include <climg/color.h>

CLIMG_BEGIN_DECLS

typedef struct climg_drawn_box {
    climg_rect rect;    /* it may leave the image, or be empty */
    int thickness;      /* of the outline, which lies inside rect; 0 fills rect */
    climg_scalar value; /* written as it is, alpha included */
} climg_drawn_box;

/* Draws the boxes on every item of dst, in one launch whose cost follows the area that they cover.
   Where they overlap, the later one wins. A chroma sample belongs to the last box that covers any
   of its pixels. count may be 0. */
CLIMG_CHECKED climg_status climg_draw_boxes(climg_image *dst, const climg_drawn_box *boxes,
                                            int count);

/* Lays top, which is RGBA or BGRA of any type, over dst, with its corner at (x, y) and clipped to
   dst. params describe a dst that is video, in which each chroma sample becomes the mean of what
   its pixels would get. */
CLIMG_CHECKED climg_status climg_overlay(const climg_image *top, climg_image *dst, int x, int y,
                                         const climg_color_params *params);

CLIMG_END_DECLS

#endif

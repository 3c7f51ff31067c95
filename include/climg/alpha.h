/* Premultiplied alpha and the Porter-Duff operators. */
#ifndef CLIMG_ALPHA_H
#define CLIMG_ALPHA_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

/* Multiplies or divides the colours by alpha, which passes through. Where alpha is 0, both give 0.
   src and dst have four channels in the same order, of which the last is alpha. Keep premultiplied
   pixels as RGBX or BGRX, since resizes and warps weight RGBA and BGRA by alpha themselves. */
CLIMG_CHECKED climg_status climg_premultiply(const climg_image *src, climg_image *dst);
CLIMG_CHECKED climg_status climg_unpremultiply(const climg_image *src, climg_image *dst);

/* Each gives the factors of top and of bottom, for alphas t and b from 0 to 1. Where the name has
   no BOTTOM, it is top that is over, in, out of or atop the other. */
typedef enum climg_porter_duff {
    CLIMG_COMPOSITE_CLEAR = 1,        /* 0      0     */
    CLIMG_COMPOSITE_TOP = 2,          /* 1      0     */
    CLIMG_COMPOSITE_BOTTOM = 3,       /* 0      1     */
    CLIMG_COMPOSITE_OVER = 4,         /* 1      1 - t */
    CLIMG_COMPOSITE_BOTTOM_OVER = 5,  /* 1 - b  1     */
    CLIMG_COMPOSITE_IN = 6,           /* b      0     */
    CLIMG_COMPOSITE_BOTTOM_IN = 7,    /* 0      t     */
    CLIMG_COMPOSITE_OUT = 8,          /* 1 - b  0     */
    CLIMG_COMPOSITE_BOTTOM_OUT = 9,   /* 0      1 - t */
    CLIMG_COMPOSITE_ATOP = 10,        /* b      1 - t */
    CLIMG_COMPOSITE_BOTTOM_ATOP = 11, /* 1 - b  t     */
    CLIMG_COMPOSITE_XOR = 12,         /* 1 - b  1 - t */
    CLIMG_COMPOSITE_PLUS = 13         /* 1      1     */
} climg_porter_duff;

/* top and bottom, each times its factor, added in all four channels. The images are premultiplied,
   and share size, layout and type. */
CLIMG_CHECKED climg_status climg_composite(const climg_image *top, const climg_image *bottom,
                                           climg_image *dst, climg_porter_duff rule);

CLIMG_END_DECLS

#endif

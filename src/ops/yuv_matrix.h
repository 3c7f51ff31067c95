/* The numbers that relate Y, U and V to colours. */
#ifndef CLIMG_OPS_YUV_MATRIX_H
#define CLIMG_OPS_YUV_MATRIX_H

#include <climg/color.h>
#include <climg/image.h>

typedef struct yuv_shares {
    double red, green, blue; /* of luma */
} yuv_shares;

yuv_shares yuv_shares_of(climg_yuv_matrix matrix);

/* dst's level c is base[c], plus weights[c][k] times (src's level k less origin[k]). Colours go
   R, G, B. */
typedef struct level_matrix {
    double origin[3], weights[3][3], base[3];
} level_matrix;

/* Between two formats, of which one at least is video. */
level_matrix yuv_matrix_between(climg_desc src, climg_desc dst, const climg_color_params *params);

/* 255, 1023 or 65535. */
int highest_level(climg_desc desc);

#endif

/* Conversion between layouts: gray, channel order, alpha, planes and video. And HSV. */
#ifndef CLIMG_COLOR_H
#define CLIMG_COLOR_H

#include <climg/image.h>

CLIMG_BEGIN_DECLS

typedef enum climg_yuv_matrix {
    CLIMG_MATRIX_DEFAULT = 0, /* BT.601 */
    CLIMG_MATRIX_BT601 = 1,
    CLIMG_MATRIX_BT709 = 2,
    CLIMG_MATRIX_BT2020 = 3,
    CLIMG_MATRIX_ANALOG =
        4, /* what NPP calls YUV: U = 0.492 (B - Y), V = 0.877 (R - Y); full range */
    CLIMG_MATRIX_CUSTOM = 5 /* the params' weights */
} climg_yuv_matrix;

typedef enum climg_yuv_range {
    CLIMG_RANGE_DEFAULT = 0, /* limited */
    CLIMG_RANGE_LIMITED = 1,
    CLIMG_RANGE_FULL = 2
} climg_yuv_range;

/* How chroma that pixels share is read and written. */
typedef enum climg_chroma {
    CLIMG_CHROMA_DEFAULT = 0, /* nearest */
    CLIMG_CHROMA_NEAREST = 1, /* repeated over its block, and written as the block's mean */
    CLIMG_CHROMA_LINEAR = 2   /* interpolated from where it lies, and written for that place */
} climg_chroma;

/* Describes whichever side has a video layout. */
typedef struct climg_color_params {
    size_t struct_size;
    climg_yuv_matrix matrix;
    climg_yuv_range range;
    climg_chroma chroma;
    climg_siting siting; /* of linear chroma */
    /* For CLIMG_MATRIX_CUSTOM, which ignores range: three rows of three weights and an offset, from
       src's levels to dst's. Colours go R, G, B in any layout, and 10-bit levels end at 1023. */
    const double *weights;
} climg_color_params;

/* Converts from any layout to any other of the same size. A fourth channel is kept if both have
   one, dropped if only src has, and white if only dst has. The type stays, except that beside a
   video layout it may be u8 or u16, and white stays white: 10-bit white decodes to 65535 in u16.
   A MIPI layout unpacks to gray u16, with its levels unchanged. */
CLIMG_CHECKED climg_status climg_convert_color(const climg_image *src, climg_image *dst,
                                               const climg_color_params *params);

typedef struct climg_hsv_params {
    size_t struct_size;
    /* Hues run from 0, for red, up to this. The default is 180 for u8 and 360 for floats, as in
       OpenCV, and 65536 for u16. 256 fills a u8. */
    double turn;
} climg_hsv_params;

/* Between colours and hue, saturation and value, which are the first three channels of any layout,
   BGR too. Saturation runs to white, and value is the greatest channel. Both images have one type:
   u8, u16, f16 or f32. A fourth channel goes as in climg_convert_color. */
CLIMG_CHECKED climg_status climg_rgb_to_hsv(const climg_image *src, climg_image *dst,
                                            const climg_hsv_params *params);
CLIMG_CHECKED climg_status climg_hsv_to_rgb(const climg_image *src, climg_image *dst,
                                            const climg_hsv_params *params);

/* A colour apart from any format. Black is 0 and white is 1; alpha is straight, and 1 is opaque. */
typedef struct climg_color {
    double red, green, blue, alpha;
} climg_color;

/* The value of that colour in an image of desc's layout and type, for any call that takes a
   climg_scalar. Gray gets its luma, and a fourth channel its alpha. params describe video.

       climg_color_for((climg_color){ 0, 1, 0, 1 }, climg_image_desc(frame), &bt709, &green); */
CLIMG_CHECKED climg_status climg_color_for(climg_color color, climg_desc desc,
                                           const climg_color_params *params, climg_scalar *out);

CLIMG_END_DECLS

#endif

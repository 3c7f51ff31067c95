/* Filters: each pixel of dst comes from a window of src around it.

   src and dst share size and layout, and type unless stated. Only the filters that pick a sample,
   from climg_median on, take s32. A window of n pixels reaches n / 2
   back and (n - 1) / 2 ahead, as in OpenCV. The border defaults to replicate. Box and Gaussian also
   take video frames, and blur chroma as far as luma: with half the window, where it has half the
   samples.

       climg_gaussian(photo, soft, 1.5, 0, NULL);
       climg_erode(mask, mask, 3, 3, CLIMG_WITH(climg_border_params, .border = CLIMG_BORDER_WRAP));
 */
#ifndef CLIMG_FILTER_H
#define CLIMG_FILTER_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

/* The longest side of a box, Gaussian or separable window, or of a shape; and the others'. */
#define CLIMG_MAX_WINDOW 1023
#define CLIMG_MAX_CONVOLVE_WINDOW 127
#define CLIMG_MAX_BILATERAL_WINDOW 65
#define CLIMG_MAX_MEDIAN_WINDOW 15

/* The window's mean. For integers it comes from running sums, whatever the size. For f32, sides
   are at most 255. In RGBA and BGRA, alpha weights the colours. */
CLIMG_CHECKED climg_status climg_box(const climg_image *src, climg_image *dst, int width,
                                     int height, const climg_border_params *params);

/* Smooths with the weights exp(-i^2 / (2 sigma^2)), normalised. size is odd, or 0 for
   2 * ceil(3 * sigma) + 1. In RGBA and BGRA, alpha weights the colours. */
CLIMG_CHECKED climg_status climg_gaussian(const climg_image *src, climg_image *dst, double sigma,
                                          int size, const climg_border_params *params);

/* Smooths, but not across edges, as cv::bilateralFilter. A tap r pixels away, whose colours differ
   from the centre's by d in all, has the weight exp(-r^2 / (2 sigma^2) - d^2 / (2 range^2)). The
   window is a disc with a radius of size / 2, or for a size of 0 of 1.5 sigma, and at least 1.
   A fourth channel is kept as it is. */
CLIMG_CHECKED climg_status climg_bilateral(const climg_image *src, climg_image *dst, double sigma,
                                           double range, int size,
                                           const climg_border_params *params);

/* The sum of the window times `height` rows of `width` weights, which are copied, and neither
   flipped nor normalised. dst may have any type. Alpha is a channel like the others. */
CLIMG_CHECKED climg_status climg_convolve(const climg_image *src, climg_image *dst,
                                          const float *weights, int width, int height,
                                          const climg_border_params *params);

/* climg_convolve with the weights across[x] * down[y], at the cost of width + height of them. */
CLIMG_CHECKED climg_status climg_convolve_separable(const climg_image *src, climg_image *dst,
                                                    const float *across, int width,
                                                    const float *down, int height,
                                                    const climg_border_params *params);

/* The unscaled derivative along an axis, positive where src grows to the right or downwards.
   size is 3, 5 or 7. dst is s16, f16 or f32. */
CLIMG_CHECKED climg_status climg_sobel(const climg_image *src, climg_image *dst, climg_axis axis,
                                       int size, const climg_border_params *params);

/* Each channel's median in a square whose size is odd, and at least 3. Here and below, a NaN is the
   greatest value. */
CLIMG_CHECKED climg_status climg_median(const climg_image *src, climg_image *dst, int size,
                                        const climg_border_params *params);

/* Each channel's least or greatest value in a rectangle of any size. */
CLIMG_CHECKED climg_status climg_erode(const climg_image *src, climg_image *dst, int width,
                                       int height, const climg_border_params *params);
CLIMG_CHECKED climg_status climg_dilate(const climg_image *src, climg_image *dst, int width,
                                        int height, const climg_border_params *params);

typedef enum climg_morph_op {
    CLIMG_MORPH_ERODE = 1,  /* the least value under the shape */
    CLIMG_MORPH_DILATE = 2, /* the greatest; as in OpenCV, the shape is not mirrored */
    CLIMG_MORPH_OPEN = 3,   /* erode, and then dilate under the mirrored shape, so nothing moves */
    CLIMG_MORPH_CLOSE = 4   /* dilate, and then erode likewise */
} climg_morph_op;

typedef enum climg_shape {
    CLIMG_SHAPE_RECT = 1,  /* of any size */
    CLIMG_SHAPE_CROSS = 2, /* the middle row and column */
    CLIMG_SHAPE_DISC = 3   /* exactly OpenCV's MORPH_ELLIPSE */
} climg_shape;

/* Morphology on each channel, under a shape that fills a window of this size. */
CLIMG_CHECKED climg_status climg_morphology(const climg_image *src, climg_image *dst,
                                            climg_morph_op op, climg_shape shape, int width,
                                            int height, const climg_border_params *params);

/* The same under any shape: `height` rows of `width` bytes, which are not 0 inside it. They are
   copied. */
CLIMG_CHECKED climg_status climg_morphology_with(const climg_image *src, climg_image *dst,
                                                 climg_morph_op op, const uint8_t *shape, int width,
                                                 int height, const climg_border_params *params);

CLIMG_END_DECLS

#endif

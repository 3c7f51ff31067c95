/* Edges, connected components and distances. */
#ifndef CLIMG_REGIONS_H
#define CLIMG_REGIONS_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

/* The most pixels in one item for climg_canny, climg_label and climg_components. */
#define CLIMG_MAX_REGION_PIXELS (1 << 30)
#define CLIMG_MAX_COMPONENTS (1 << 25)

typedef struct climg_canny_params {
    size_t struct_size;
    int64_t euclidean; /* non-zero: a gradient's magnitude is its length, not |dx| + |dy| */
} climg_canny_params;

/* Thin edges, as 255 on 0 in a gray u8 dst, exactly as cv::Canny finds them. src is u8, and the
   channel with the steepest 3x3 Sobel gradient counts. A peak of the gradient above `low` is an
   edge if such peaks link it to one above `high`. The two levels may come in either order. */
CLIMG_CHECKED climg_status climg_canny(const climg_image *src, climg_image *dst, double low,
                                       double high, const climg_canny_params *params);

typedef struct climg_label_params {
    size_t struct_size;
    int64_t connectivity; /* 8, the default, joins pixels that meet at a corner, and 4 does not */
} climg_label_params;

/* Numbers the connected components of a gray u8 mask's pixels that are not 0. dst is gray s32: 0
   for the background, and 1 up in the row order of each component's first pixel. */
CLIMG_CHECKED climg_status climg_label(const climg_image *src, climg_image *dst,
                                       const climg_label_params *params);

typedef struct climg_component {
    uint64_t area; /* in pixels */
    climg_rect box;
    double x, y; /* the centre: the mean of its pixels' coordinates */
} climg_component;

/* Measures the components of a mask, as climg_label would number them, and waits for the device
   once. counts[item] becomes their number, even if that is more than `capacity`. Those that fit
   are at components[item * capacity + label - 1], and other elements are left as they were.
   With a capacity of 0, components may be NULL. */
CLIMG_CHECKED climg_status climg_components(const climg_image *src, climg_component *components,
                                            size_t capacity, size_t *counts,
                                            const climg_label_params *params);

CLIMG_END_DECLS

#endif

/* Resizing: a whole image, a list of rectangles, or into a letterbox. */
#ifndef CLIMG_RESIZE_H
#define CLIMG_RESIZE_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

/* Where sample d of D looks among S source samples. */
typedef enum climg_align {
    CLIMG_ALIGN_DEFAULT = 0, /* center */
    CLIMG_ALIGN_CENTER = 1,  /* (d + 0.5) * S / D - 0.5, as OpenCV, Pillow and PyTorch do */
    CLIMG_ALIGN_NPP = 2,     /* d * S / D, less 0.25 on an axis that grows, as nppiResize does */
    CLIMG_ALIGN_CORNERS = 3  /* d * (S - 1) / (D - 1), as PyTorch's align_corners does */
} climg_align;

/* Another library, whose result to give to the bit. */
typedef enum climg_exact {
    CLIMG_EXACT_NONE = 0,
    CLIMG_EXACT_PILLOW = 1 /* Image.resize, on u8. It always antialiases, and area is its BOX */
} climg_exact;

typedef struct climg_resize_params {
    size_t struct_size;
    climg_filter filter;
    climg_align align; /* area takes no samples, and ignores this and antialias */
    int64_t antialias; /* non-zero: widen the filter when shrinking, as Pillow does */
    /* Mitchell and Netravali's B and C, from 0 to 1. If either is set, the filter is that cubic.
       CLIMG_FILTER_CUBIC alone has c = 0.5, and OpenCV's has c = 0.75. */
    double b, c;
    climg_exact exact;
    climg_siting siting; /* of a video frame's chroma, in src and dst alike */
    int64_t first_item;  /* of dst, where climg_resize_rects puts rects[0] */
} climg_resize_params;

/* Scales src to dst's size. A video frame stays in its layout, and its chroma keeps its siting. */
CLIMG_CHECKED climg_status climg_resize(const climg_image *src, climg_image *dst,
                                        const climg_resize_params *params);

/* Resizes rects[i] of src into item first_item + i of the batch dst, in one launch. The other items
   are left untouched, also by the rest of a chain if dst is virtual. count may be 0, even where
   first_item is dst's count, so several sources can fill one batch with no special case. */
CLIMG_CHECKED climg_status climg_resize_rects(const climg_image *src, climg_image *dst,
                                              const climg_rect *rects, int count,
                                              const climg_resize_params *params);

/* Where a letterbox puts the picture. A box edge at x there is at (x - rect.x) / scale_x in the
   source, and likewise for y. */
typedef struct climg_letterbox {
    climg_rect rect;
    double scale_x, scale_y;
} climg_letterbox;

/* Centres the largest rectangle of the source's proportions in the destination. Resize to
   out->rect's size, and pad by its x and y. */
CLIMG_CHECKED climg_status climg_letterbox_fit(int src_width, int src_height, int dst_width,
                                               int dst_height, climg_letterbox *out);

CLIMG_END_DECLS

#endif

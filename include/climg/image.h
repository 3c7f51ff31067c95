/* Images: stored, ROI, constant and virtual, and transfers to and from the host.
   Handles may be released in any order. An image has one writer at a time.
   A constructor that fails sets *out to NULL. */
#ifndef CLIMG_IMAGE_H
#define CLIMG_IMAGE_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

#define CLIMG_MAX_SIDE 1048576
#define CLIMG_MAX_COUNT 65535
#define CLIMG_MAX_PLANES 3

typedef struct climg_desc {
    int width, height;
    climg_layout layout;
    climg_type type;
    int count; /* items in the batch; 0 means 1 */
} climg_desc;

/* Where a plane lies in its buffer, in bytes, each a multiple of the sample size. */
typedef struct climg_plane {
    size_t offset;
    size_t step;      /* between rows; 0 means packed */
    size_t item_step; /* between batch items; 0 means that each follows the one before */
} climg_plane;

/* A plane in host memory. Steps are as in climg_plane, and need no alignment. */
typedef struct climg_host_plane {
    void *pixels;
    size_t step;
    size_t item_step;
    size_t bytes; /* available from pixels on */
} climg_host_plane;

/* A stored image with packed rows, then planes, then items (NHWC, or NCHW if planar).
   Its pixels are undefined until written. */
CLIMG_CHECKED climg_status climg_image_create(climg_context *context, int width, int height,
                                              climg_layout layout, climg_type type,
                                              climg_image **out);
CLIMG_CHECKED climg_status climg_image_create_desc(climg_context *context, climg_desc desc,
                                                   climg_image **out);

/* A stored image in one new buffer, with an entry in planes for each plane of the layout. */
CLIMG_CHECKED climg_status climg_image_create_strided(climg_context *context, climg_desc desc,
                                                      const climg_plane *planes, climg_image **out);

/* An image without memory. It remembers the operation last written to it, which is then computed
   inside whichever operation reads it, with the bits that a stored image would give. */
CLIMG_CHECKED climg_status climg_image_virtual(climg_context *context, int width, int height,
                                               climg_layout layout, climg_type type,
                                               climg_image **out);
CLIMG_CHECKED climg_status climg_image_virtual_desc(climg_context *context, climg_desc desc,
                                                    climg_image **out);

/* A source without memory, in which every pixel is value, rounded to the type. */
CLIMG_CHECKED climg_status climg_image_constant(climg_context *context, int width, int height,
                                                climg_layout layout, climg_type type,
                                                climg_scalar value, climg_image **out);
CLIMG_CHECKED climg_status climg_image_constant_desc(climg_context *context, climg_desc desc,
                                                     climg_scalar value, climg_image **out);

/* Views, which share their parent's pixels and keep them alive: a rectangle of every item, and a
   run of a batch's items. A rectangle splits no block of pixels that share chroma or bytes, but
   may end at an odd edge of its parent. */
CLIMG_CHECKED climg_status climg_image_roi(const climg_image *parent, climg_rect rect,
                                           climg_image **out);
CLIMG_CHECKED climg_status climg_image_items(const climg_image *parent, int first, int count,
                                             climg_image **out);

/* A view of one plane, at the plane's own size and with its samples as they lie in memory: gray, or
   CLIMG_RG for pairs of chroma. YUYV and UYVY give CLIMG_RGBX with a pixel for each block, a MIPI
   layout gives its bytes as gray u8, and any other layout of one plane gives itself. */
CLIMG_CHECKED climg_status climg_image_plane(const climg_image *parent, int plane,
                                             climg_image **out);

/* Returns the same handle, which now takes one more release. NULL gives NULL. */
CLIMG_API climg_image *climg_image_retain(const climg_image *image);
CLIMG_API void climg_image_release(climg_image *image);

/* All zeros for NULL. */
CLIMG_API climg_desc climg_image_desc(const climg_image *image);

/* Borrowed: it lasts as long as the image. */
CLIMG_API climg_context *climg_image_context(const climg_image *image);

/* The size of such an image when packed, or 0 if desc is not valid. */
CLIMG_API size_t climg_desc_bytes(climg_desc desc);

/* Transfers return when the host memory may be reused or read. Planes, then items, lie back to
   back. step 0 means packed rows; U and V planes of half the width take half of it. bytes is the
   size of the host buffer, and a short one is refused. */
CLIMG_CHECKED climg_status climg_upload(climg_image *dst, const void *pixels, size_t step,
                                        size_t bytes);
CLIMG_CHECKED climg_status climg_download(const climg_image *src, void *pixels, size_t step,
                                          size_t bytes);

/* The same, with an entry in planes for each plane of the layout. */
CLIMG_CHECKED climg_status climg_upload_planes(climg_image *dst, const climg_host_plane *planes);
CLIMG_CHECKED climg_status climg_download_planes(const climg_image *src,
                                                 const climg_host_plane *planes);

CLIMG_END_DECLS

#endif

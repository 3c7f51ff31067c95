/* Straight alpha of any type and channel order, over an image of any format. */
#ifndef CLIMG_OPS_OVERLAY_H
#define CLIMG_OPS_OVERLAY_H

#include <climg/color.h>

/* The three have one size, and bottom has dst's format. params describe video. */
climg_status overlay_whole(const climg_image *top, const climg_image *bottom, climg_image *dst,
                           const climg_color_params *params);

#endif

/* To and from the video layouts. */
#ifndef CLIMG_OPS_YUV_H
#define CLIMG_OPS_YUV_H

#include <climg/color.h>

climg_status yuv_check_params(const climg_color_params *params);

/* One side at least has a video layout. The arguments have been checked. */
climg_status yuv_convert(const climg_image *src, climg_image *dst,
                         const climg_color_params *params);

#endif

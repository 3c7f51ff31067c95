/* Nearest and linear resizing, which need no table of weights. */
#ifndef CLIMG_OPS_RESIZE_TAPS_H
#define CLIMG_OPS_RESIZE_TAPS_H

#include "ops/resize_task.h"

climg_status resize_by_taps(const climg_image *src, climg_image *dst, const resize_task *task);

#endif

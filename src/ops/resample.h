/* Resizing by tables of weights: cubic, Lanczos, area, and any filter with antialiasing. */
#ifndef CLIMG_OPS_RESAMPLE_H
#define CLIMG_OPS_RESAMPLE_H

#include "ops/resize_task.h"

climg_status resample(const climg_image *src, climg_image *dst, const resize_task *task);

#endif

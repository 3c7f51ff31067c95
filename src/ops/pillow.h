/* Resizing bytes with the very results of Pillow's Image.resize. */
#ifndef CLIMG_OPS_PILLOW_H
#define CLIMG_OPS_PILLOW_H

#include "ops/resize_task.h"

/* Refuses what Pillow cannot do. */
climg_status resize_as_pillow(const climg_image *src, climg_image *dst, const resize_task *task);

#endif

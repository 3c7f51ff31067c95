/* One resize, as its three ways of running see it. */
#ifndef CLIMG_OPS_RESIZE_TASK_H
#define CLIMG_OPS_RESIZE_TASK_H

#include "fuse/apply.h"

#include <climg/resize.h>

/* The source rectangle of each item; without any, all of the source. */
typedef struct rect_list {
    const climg_rect *rects;
    int count;
    bool is_given;
} rect_list;

/* Where a plane's samples lie along an axis: on every pixel, on every even one, or midway in each
   pair. The twins are in cl/ops/resize/axis.cl. The last is for an axis that another pass
   resamples: a cubic with B above 0 would blur it even at its own size. */
typedef enum sample_grid { GRID_PIXELS, GRID_EVEN_PIXELS, GRID_MIDWAY, GRID_UNTOUCHED } sample_grid;

/* The params have been checked, and their defaults filled in. Sizes and rectangles count pixels, of
   which a chroma plane has fewer samples. */
typedef struct resize_task {
    climg_resize_params own;
    rect_list list;
    climg_desc from, to;
    sample_grid across, down;
} resize_task;

/* All that a table of weights depends on. */
typedef struct weights_key {
    double b, c;
    int32_t filter, antialias, align, across, down, is_for_bytes, is_for_f32;
    int32_t width, height, rect_count;
    climg_rect rects[];
} weights_key;

/* For the caller to free; NULL if there is no memory. It has at least one rectangle. */
weights_key *weights_key_new(const resize_task *task);
size_t weights_key_bytes(const weights_key *key);

/* A spec that reads src, and computes the task's items. */
node_spec resize_spec(const stage *walker, const climg_image *src, const resize_task *task);

#endif

/* Which source samples make each sample of a resized axis, and with what weights. */
#ifndef CLIMG_OPS_RESAMPLE_WEIGHTS_H
#define CLIMG_OPS_RESAMPLE_WEIGHTS_H

#include "ops/resize_task.h"

/* `size` source pixels from `origin` on become `pixels`, which have `count` samples. */
typedef struct resampled_axis {
    const weights_key *key;
    climg_filter filter;
    sample_grid grid;
    int origin, size, pixels, count;
} resampled_axis;

/* Each rectangle has two: across, and then down. */
resampled_axis axis_of(const weights_key *key, int index);

/* The weight of a tap at this distance, before normalising. Not for nearest or area. */
double filter_at(const resampled_axis *axis, double distance);
int filter_radius(climg_filter filter);

/* Every sample takes this many neighbours, all inside the source; some may weigh 0. */
int axis_taps(const resampled_axis *axis);

/* Sample d starts at firsts[d], which never falls, and its tap k weighs weights[k * count + d]. */
void axis_fill(const resampled_axis *axis, int32_t *firsts, float *weights);

/* Rounds the weights of all but the longest sums to multiples of 2^-14 that still add up to 1. A
   sum of bytes is then exact, so a kernel may take it in 16-bit integers. */
void axis_shorten(const resampled_axis *axis, float *weights);

#endif

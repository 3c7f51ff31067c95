/* The device adds floats in f32. Where that runs out of range or digits, a statistic reads its
   source again, moved to where it does not. */
#ifndef CLIMG_OPS_RESCALE_H
#define CLIMG_OPS_RESCALE_H

#include "ops/checks.h"

/* v * scale - pivot. A scale is a power of two, and so changes no digit. */
typedef struct rescaling {
    cl_float scale, pivot;
} rescaling;

static inline size_t result_count(climg_desc desc)
{
    return (size_t)desc.count * (size_t)layout_of(desc.layout)->channels;
}

/* Takes a rescaling for each channel of each item. *out becomes a virtual f32 image, which the
   caller discards even after a failure. */
climg_status rescale(const climg_image *src, const rescaling *each, climg_image *out);

/* Writes the sums of the items that were computed, and says how many numbers that makes. */
typedef climg_status summation(const climg_image *src, double *sums, size_t *count);

/* Runs add_up, which gives `each` sums for a channel of an item, and mends those that overflowed.
   mask may be NULL. */
climg_status sum_without_overflow(summation *add_up, const climg_image *src,
                                  const climg_image *mask, int each, double *sums);

#endif

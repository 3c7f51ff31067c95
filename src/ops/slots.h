/* A histogram on the device counts samples in slots. Each u8 level has its own, and bins gather
   those afterwards. Other types have a slot for each bin, between one for all that is too low and
   one for all that is too high. A row of the grid is a layer: each channel's slots, for so few rows
   of the source that 32 bits hold a count. */
#ifndef CLIMG_OPS_SLOTS_H
#define CLIMG_OPS_SLOTS_H

#include "ops/reduce.h"

/* Checked climg_histogram_params, without padding. */
typedef struct binning {
    double low, high;
    int64_t bins;
    const double *edges;
} binning;

double edge_of(const binning *self, int64_t bin);

/* Counts into a grid on the host. */
climg_status count_slots(const climg_image *src, const climg_image *mask, const binning *bins,
                         cell_grid *out);

typedef struct slot_layers {
    climg_image image;
    struct {
        cl_int slots, layers;
    } params; /* the twin of cl/ops/statistics/layers.cl */
} slot_layers;

/* Counts into a virtual image, which the caller discards even after a failure. If bins is NULL,
   each level of u8 or u16 has a slot. */
climg_status count_slots_to_image(const climg_image *src, const climg_image *mask,
                                  const binning *bins, slot_layers *out);

#endif

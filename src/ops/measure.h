#ifndef CLIMG_OPS_MEASURE_H
#define CLIMG_OPS_MEASURE_H

#include <climg/statistics.h>

/* climg_measure, for operands that have been checked. */
climg_status measure_into(const climg_image *src, const climg_image *mask, climg_image *dst,
                          climg_statistic statistic);

#endif

/* Numbers that describe an image. Each call waits for the device, and fills a host array with a
   result for each channel of each item, channels side by side. `length` is the number of elements
   in that array, and a short one is refused. Alpha is a channel like the others.

   Integer images give exact results. Floats are added in one fixed order, with about twice the
   precision of f32. A virtual src is computed on the way. */
#ifndef CLIMG_STATISTICS_H
#define CLIMG_STATISTICS_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

#define CLIMG_MAX_BINS 65536

typedef struct climg_extremum {
    double value;
    int x, y; /* of the first such sample, in row order */
} climg_extremum;

CLIMG_CHECKED climg_status climg_sum(const climg_image *src, double *sums, size_t length);

/* The deviation is the population's: its variance divides by the number of pixels. One of the two
   arrays may be NULL. */
CLIMG_CHECKED climg_status climg_mean_deviation(const climg_image *src, double *means,
                                                double *deviations, size_t length);

/* A NaN counts as greater than any number. One of the two arrays may be NULL. */
CLIMG_CHECKED climg_status climg_extrema(const climg_image *src, climg_extremum *least,
                                         climg_extremum *greatest, size_t length);

/* A NaN is not zero. */
CLIMG_CHECKED climg_status climg_count_nonzero(const climg_image *src, uint64_t *counts,
                                               size_t length);

/* Counts the samples with low <= v < high in `bins` bins of equal width: 256, 0, 256 gives each u8
   value its own. counts holds one whole histogram after another, for each channel of each item. */
CLIMG_CHECKED climg_status climg_histogram(const climg_image *src, uint64_t *counts, size_t length,
                                           int bins, double low, double high);

/* The sum of row y is at sums[(item * height + y) * channels + channel]. */
CLIMG_CHECKED climg_status climg_row_sums(const climg_image *src, double *sums, size_t length);

/* The sum of column x is at sums[(item * width + x) * channels + channel]. */
CLIMG_CHECKED climg_status climg_column_sums(const climg_image *src, double *sums, size_t length);

CLIMG_END_DECLS

#endif

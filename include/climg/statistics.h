/* Numbers that describe an image, for each channel of each item. Alpha is a channel like the
   others.

   The climg_measure calls leave their results in an image, and do not wait. Each of the others
   waits for the device, and fills a host array, channels side by side. `length` is the number of
   elements in that array, and a short one is refused.

   Integer images give exact results. Floats are added in one fixed order, with about twice the
   precision of f32. A virtual src is computed on the way.

   A mask is gray u8, of src's size, with src's count or 1. Only the pixels where it is not 0 count,
   and a NULL mask takes all. Over no pixels, sums and counts are 0, and the rest is NaN. */
#ifndef CLIMG_STATISTICS_H
#define CLIMG_STATISTICS_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

#define CLIMG_MAX_BINS 65536

typedef struct climg_extremum {
    double value;
    int x, y; /* of the first such sample, in row order; -1 if a mask is empty */
} climg_extremum;

/* Bin i counts the samples from edge i on that are below edge i + 1. */
typedef struct climg_histogram_params {
    size_t struct_size;
    int bins;         /* 1 to CLIMG_MAX_BINS */
    double low, high; /* the outer edges of bins of equal width */
    /* Instead, bins + 1 edges that rise. The outer ones may be infinite. They are copied. */
    const double *edges;
} climg_histogram_params;

typedef enum climg_statistic {
    CLIMG_STATISTIC_SUM = 1,
    CLIMG_STATISTIC_MEAN = 2,
    CLIMG_STATISTIC_DEVIATION = 3,
    CLIMG_STATISTIC_LEAST = 4,
    CLIMG_STATISTIC_GREATEST = 5,
    CLIMG_STATISTIC_NONZERO = 6 /* how many samples are not zero */
} climg_statistic;

/* dst is 1x1, with src's layout and any type, to which the result is rounded and saturated. As an
   operand of arithmetic, it then spreads as a constant does. An item has under 2^31 pixels. */
CLIMG_CHECKED climg_status climg_measure(const climg_image *src, const climg_image *mask,
                                         climg_image *dst, climg_statistic statistic);

/* The same, where dst is one row with a pixel for each bin. */
CLIMG_CHECKED climg_status climg_measure_histogram(const climg_image *src, const climg_image *mask,
                                                   climg_image *dst,
                                                   const climg_histogram_params *params);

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

/* The calls above, under a mask. */
CLIMG_CHECKED climg_status climg_sum_masked(const climg_image *src, const climg_image *mask,
                                            double *sums, size_t length);
CLIMG_CHECKED climg_status climg_mean_deviation_masked(const climg_image *src,
                                                       const climg_image *mask, double *means,
                                                       double *deviations, size_t length);
CLIMG_CHECKED climg_status climg_extrema_masked(const climg_image *src, const climg_image *mask,
                                                climg_extremum *least, climg_extremum *greatest,
                                                size_t length);
CLIMG_CHECKED climg_status climg_count_nonzero_masked(const climg_image *src,
                                                      const climg_image *mask, uint64_t *counts,
                                                      size_t length);
CLIMG_CHECKED climg_status climg_row_sums_masked(const climg_image *src, const climg_image *mask,
                                                 double *sums, size_t length);
CLIMG_CHECKED climg_status climg_column_sums_masked(const climg_image *src, const climg_image *mask,
                                                    double *sums, size_t length);

/* This one also takes bins of uneven widths. */
CLIMG_CHECKED climg_status climg_histogram_masked(const climg_image *src, const climg_image *mask,
                                                  uint64_t *counts, size_t length,
                                                  const climg_histogram_params *params);

/* Each pixel of dst is the sum of src from the top left corner up to and including that pixel. This
   does not wait. dst has src's size and layout, with under 2^31 pixels in an item.

   An s32 dst, from integers, wraps around. So the sum of a box, taken from its four corners in
   uint32_t, is right whenever that sum itself fits 32 bits. An f32 dst is rounded once. A NaN or an
   infinity makes all of its channel NaN. */
CLIMG_CHECKED climg_status climg_integral(const climg_image *src, climg_image *dst);

/* The same for the squares of u8, u16 or s16. */
CLIMG_CHECKED climg_status climg_integral_squares(const climg_image *src, climg_image *dst);

CLIMG_END_DECLS

#endif

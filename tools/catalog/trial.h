/* One call of an operation as its reference sees it: the arguments, and images on the host. */
#ifndef CLIMG_CATALOG_TRIAL_H
#define CLIMG_CATALOG_TRIAL_H

#include "catalog/reference/picture.h"

CLIMG_BEGIN_DECLS

enum { MAX_SOURCES = 3, MAX_MATRICES = 4 };

typedef struct pixel_format {
    climg_layout layout;
    climg_type type;
} pixel_format;

/* Every argument that is no image. An operation reads those that it has. */
typedef struct op_args {
    climg_scalar value;
    int shift, channel, order[4];
    climg_comparison comparison;
    climg_bayer pattern;
    climg_axis axis;
    climg_yuv_matrix yuv_matrix;
    climg_yuv_range yuv_range;
    climg_chroma chroma;
    double level, weights[2], scale, offset;
    climg_scalar mean, std, least, greatest;
    double turn; /* the size of a whole one, in an image of angles */
    const void *table;
    size_t table_bytes;
    int tables; /* one for each channel, if not 0 */
    climg_porter_duff rule;
    climg_transfer transfer;
    double peak;

    climg_filter filter;
    climg_border border;
    climg_align align;
    climg_exact exact;
    climg_siting siting;
    double cubic_b, cubic_c;
    int antialias, inverse, has_pivot;
    int left, top;
    double degrees, pivot[2], move[2], matrix[6 * MAX_MATRICES];
    const climg_rect *rects;
    const climg_drawn_box *boxes;
    int first_item, count; /* of rectangles or matrices */

    int width, height;          /* of a window */
    double sigma, sigma_down;   /* the second only where it differs, as in 4:2:2 chroma */
    const float *across, *down; /* a grid of weights is in `across` */
    double sigma_range;         /* of a bilateral filter, in levels */
    climg_morph_op morph;
    climg_shape shape; /* or 0 for the one in `table` */

    int connectivity, euclidean;
    int capacity; /* for components, of which the results list the first `count` */

    int tiles[2];
    double limit; /* of CLAHE */
    climg_statistic statistic;
    const double *edges;
    int bins;
    double low, high;
    bool masked; /* the second source is a statistic's mask */
    bool places; /* each result is followed by its x and y */
    size_t length;
    double *results;
} op_args;

/* For an option that sets this argument: an int or enum if it is whole or a choice, else a double.
 */
#define INTO(field) .slot = offsetof(op_args, field)

typedef struct trial {
    const struct op_case *row;
    int index; /* from 0 in each case. Random chains take 0, so keep that one ordinary. */
    pixel_pattern pixels;
    picture src[MAX_SOURCES];
    picture dst;   /* as it was before the call */
    picture whole; /* borrowed, from op_whole */
    op_args args;
    void *extra; /* from zeroed, for arrays that args points to; it goes with the trial */
} trial;

/* What one pixel should be. It starts as all zeros. */
typedef struct expected {
    double value[4];           /* before rounding */
    double below[4], above[4]; /* leeway beyond the accuracy rule, such as a warp's misplacement */
    bool exact;                /* this pixel is exact though the operation is not */
    bool untouched;            /* dst keeps what it had */
    bool may_be_untouched;
} expected;

/* What one result of a statistic should be. An infinite leeway allows anything. */
typedef struct estimate {
    double value, leeway;
} estimate;

void trial_free(trial *t);

CLIMG_END_DECLS

#endif

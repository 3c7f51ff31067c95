/* Steps that print numbers, a column for each channel, and pass their image on. */
#ifndef CLIMG_CATALOG_PRINTING_H
#define CLIMG_CATALOG_PRINTING_H

#include "catalog/steps/step.h"

/* clang-format off */
#define MASK_OPTION { "mask", "take only the pixels where this image is not 0", TEXT("FILE") }
/* clang-format on */

/* The image of MASK_OPTION, or NULL without one. */
const climg_image *step_mask(step *s);

climg_status step_sum(step *s);
climg_status step_row_sums(step *s);
climg_status step_column_sums(step *s);
climg_status step_mean(step *s);
climg_status step_extrema(step *s);
climg_status step_count(step *s);
climg_status step_histogram(step *s);
climg_status step_otsu(step *s);
void check_histogram(step *s);

#endif

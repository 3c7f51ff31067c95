/* The references of the statistics. Each fills the results in the order of its call, and takes any
   second source as a mask. */
#ifndef CLIMG_CATALOG_TALLIES_H
#define CLIMG_CATALOG_TALLIES_H

#include "catalog/trial.h"

#define HISTOGRAM_PARAMS(a)                                                                        \
    CLIMG_WITH(climg_histogram_params, .bins = (a)->bins, .low = (a)->low, .high = (a)->high,      \
               .edges = (a)->edges)

void tally_sums(const trial *t, estimate *results);
void tally_rows(const trial *t, estimate *results);
void tally_columns(const trial *t, estimate *results);
void tally_moments(const trial *t, estimate *results);
void tally_extrema(const trial *t, estimate *results);
void tally_nonzero(const trial *t, estimate *results);
void tally_bins(const trial *t, estimate *results);

#endif

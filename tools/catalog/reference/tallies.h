/* The references of the statistics. Each fills the results in the order of its call. */
#ifndef CLIMG_CATALOG_TALLIES_H
#define CLIMG_CATALOG_TALLIES_H

#include "catalog/trial.h"

void tally_sums(const trial *t, estimate *results);
void tally_rows(const trial *t, estimate *results);
void tally_columns(const trial *t, estimate *results);
void tally_moments(const trial *t, estimate *results);
void tally_extrema(const trial *t, estimate *results);
void tally_nonzero(const trial *t, estimate *results);
void tally_bins(const trial *t, estimate *results);

#endif

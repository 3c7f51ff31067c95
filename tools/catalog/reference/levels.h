/* The references of the operations that go by a histogram. They round where OpenCV does. */
#ifndef CLIMG_CATALOG_LEVELS_H
#define CLIMG_CATALOG_LEVELS_H

#include "catalog/trial.h"

void expect_equalized(const trial *t, picture *out);
void expect_clahe(const trial *t, picture *out);
void expect_otsu_level(const trial *t, picture *out);
void expect_above_otsu(const trial *t, picture *out);

#endif

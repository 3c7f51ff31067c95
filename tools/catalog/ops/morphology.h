/* What the steps erode, dilate, open and close share. */
#ifndef CLIMG_CATALOG_MORPHOLOGY_H
#define CLIMG_CATALOG_MORPHOLOGY_H

#include "catalog/ops/windows.h"

#include <limits.h>

extern const choice shape_choices[];

/* clang-format off */
#define MORPHOLOGY_STEP                                                                            \
    .options = { { "shape", "what fills the window; the disc is OpenCV's ellipse",                 \
                   CHOICE(shape_choices), .preset = "rect" },                                      \
                 { "with", "instead of shape and size, an image that is not 0 inside the shape",   \
                   TEXT("FILE") },                                                                 \
                 RECTANGLE_OPTIONS(INT_MAX) },                                                     \
    .step = step_morphology, .check = check_morphology
/* clang-format on */

/* The record's name says which of the four it is. */
climg_status step_morphology(step *s);
void check_morphology(step *s);

#endif

/* What the filters share. */
#ifndef CLIMG_CATALOG_WINDOWS_H
#define CLIMG_CATALOG_WINDOWS_H

#include "catalog/reference/sampling.h"

/* clang-format off */
#define RECTANGLE_OPTIONS(longest)                                                                 \
    { "size", "the window's side, or its width and height", WHOLES(1, 2, 1, longest),              \
      .shape = "N|W,H", .preset = "3" },                                                           \
    BORDER_OPTIONS("replicate")
/* clang-format on */

/* Small squares have kernels of their own. A case without one takes windows of any other size. */
#define SQUARE(side) .args.width = (side), .args.height = (side)
#define WINDOW_ROW(name, side) SQUARE(side), .peer = (name), .any_format = true

/* The step of an operation with a `window` call and RECTANGLE_OPTIONS. */
climg_status step_over_rectangle(step *s);

void draw_window(trial *t, rng *random);

/* Of two doubles, as qsort wants it: -1, 0 or 1. A NaN is the greatest. */
int compare_samples(const void *left, const void *right);

/* The pixels of the window around a place, by rows. */
int tap_count(const trial *t);
const double *tap(const trial *t, place at, int index);

#endif

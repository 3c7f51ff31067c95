/* What rotation and the other warps share. */
#ifndef CLIMG_CATALOG_WARPS_H
#define CLIMG_CATALOG_WARPS_H

#include "catalog/reference/sampling.h"

/* clang-format off */
#define WARP_OPTIONS                                                                               \
    { "filter", "how to weigh the source pixels", CHOICE(warp_filter_choices),                     \
      .preset = "linear" },                                                                        \
    BORDER_OPTIONS("constant")
/* clang-format on */

#define WARP_PARAMS(a)                                                                             \
    CLIMG_WITH(climg_warp_params, .filter = (a)->filter, .border = (a)->border,                    \
               .value = (a)->value, .inverse = (a)->inverse, .has_pivot = (a)->has_pivot,          \
               .pivot_x = (a)->pivot[0], .pivot_y = (a)->pivot[1], .shift_x = (a)->move[0],        \
               .shift_y = (a)->move[1], .scale = (a)->scale, .siting = (a)->siting)

/* On random pixels, 1/256 pixel along each axis is worth a level. */
#define WARP_ROW(filter) FILTER(filter), .tolerance = 3, .any_format = true

/* From WARP_OPTIONS. */
climg_warp_params step_warp_params(step *s);

#endif

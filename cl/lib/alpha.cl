/* A transparent pixel's colour means nothing, and may be NaN. So that it does not bleed, filters
   sum colours times alpha, and divide by the sum of the alphas. */
#pragma once
#include "lib/headroom.cl"

/* For numbers, or vectors of them. */
#define TIMES_ALPHA(colour, alpha) (IS_FLOAT && (alpha) == 0 ? 0 : (colour) * (alpha))

/* A colour, from the sums with and of alpha. */
#define OVER_ALPHA(weighted, inverse_alpha)                                                        \
    (TYPE_IS(f32) ? restored((weighted)*0.5f * (inverse_alpha), 2.0f)                              \
                  : (weighted) * (inverse_alpha))

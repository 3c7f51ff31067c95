/* What an image holds for an angle. */
#ifndef CLIMG_CATALOG_ANGLES_H
#define CLIMG_CATALOG_ANGLES_H

#include "catalog/trial.h"

#include <math.h>

/* For an angle of `turns`, from 0 to 1, which may be off by `error` turns. One that rounds to a
   whole turn is 0, so where the error reaches that far, either end is right. */
static inline void expect_angle(double turns, double error, double turn, climg_type type,
                                expected *out, int c)
{
    const double angle = turns * turn, leeway = error * turn;
    const double wraps_at = turn - (type == CLIMG_F32   ? 0
                                    : type == CLIMG_F16 ? half_ulp(turn) / 2
                                                        : 0.5);
    const double doubt = leeway + (type == CLIMG_F16 ? half_ulp(turn) / 2 : 0);
    out->value[c] = angle >= wraps_at ? 0 : angle;
    out->below[c] = out->above[c] = fabs(angle - wraps_at) <= doubt ? INFINITY : leeway;
}

#endif

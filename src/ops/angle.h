/* For images of angles, whose unit the caller gives as the size of a whole turn. */
#ifndef CLIMG_OPS_ANGLE_H
#define CLIMG_OPS_ANGLE_H

#include "ops/checks.h"

/* An angle stays below the turn, so that may be one more than an integer type holds. */
static inline climg_status require_turn(double turn, const char *name, const climg_image *angles)
{
    const type_info *type = type_of(angles->desc.type);
    const double most = type->highest + !type->is_float;
    REQUIRE(turn >= 1 && turn <= most, "turn is %g and %s is %s, for which it must be from 1 to %g",
            turn, name, desc_name(angles->desc).chars, most);
    return CLIMG_OK;
}

#endif

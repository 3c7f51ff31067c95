#ifndef CLIMG_OPS_LEVELS_H
#define CLIMG_OPS_LEVELS_H

#include "ops/reduce.h"

/* For an operation that counts each level of src. */
static inline climg_status require_levels(const climg_image *src)
{
    TRY(require_type("src", src, ONE_OF(CLIMG_U8) | ONE_OF(CLIMG_U16)));
    return require_countable(src);
}

#endif

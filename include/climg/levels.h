/* Levels that an image sets for itself. */
#ifndef CLIMG_LEVELS_H
#define CLIMG_LEVELS_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

CLIMG_END_DECLS

#endif

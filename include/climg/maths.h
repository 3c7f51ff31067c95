/* Functions of a sample. */
#ifndef CLIMG_MATHS_H
#define CLIMG_MATHS_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

CLIMG_END_DECLS

#endif

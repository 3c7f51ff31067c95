/* Finding a template in an image. */
#ifndef CLIMG_MATCH_H
#define CLIMG_MATCH_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

CLIMG_END_DECLS

#endif

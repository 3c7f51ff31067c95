/* Edges, connected components and distances. */
#ifndef CLIMG_REGIONS_H
#define CLIMG_REGIONS_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

CLIMG_END_DECLS

#endif

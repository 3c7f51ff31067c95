#ifndef CLIMG_CATALOG_ZEROED_H
#define CLIMG_CATALOG_ZEROED_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

/* Zeroed memory to free. If there is none, it ends the program. */
__attribute__((returns_nonnull)) void *zeroed(size_t bytes);

CLIMG_END_DECLS

#endif

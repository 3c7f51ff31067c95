/* Hands the bodies of loops and functions to the macros of cl/lib/loops.cl, which the preprocessor
   cannot do while they read as plain C. It goes by the layout that clang-format gives. */
#ifndef CLIMG_FUSE_BODIES_H
#define CLIMG_FUSE_BODIES_H

#include "base/text.h"

/* Appends `lines`, each on the line where it was, with these changes:

       UNROLLED (i, 4)        UNROLLED (i, 4, ({
           sum += v[i];           sum += v[i]; }))

       INLINE int f(void)     INLINE int f(void)
       {                      { KEEPING_CALLS {
       }                      } }

   A loop in a #define names its body itself. `name` is for the error. */
climg_status bodies_wrap(const char *lines, const char *name, text *out);

#endif

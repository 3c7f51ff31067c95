/* OpenCL C has one namespace for a whole program. A caller's function shares a program with climg's
   code and with other callers' functions, so the names that it declares get a suffix. */
#ifndef CLIMG_INTEROP_PRIVATE_NAMES_H
#define CLIMG_INTEROP_PRIVATE_NAMES_H

#include "base/text.h"

/* Appends source, with suffix after each use of its types and file-scope names, and with its macros
   ending where it does. An empty suffix leaves it as it is. Fails unless it declares `entry`. */
climg_status append_with_private_names(text *out, const char *source, const char *entry,
                                       const char *suffix);

#endif

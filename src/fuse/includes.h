/* OpenCL 1.2 compilers look for #include files on disk, so climg pastes its embedded ones itself.
 */
#ifndef CLIMG_FUSE_INCLUDES_H
#define CLIMG_FUSE_INCLUDES_H

#include "runtime/program.h"

/* Appends `lines`, with each line of the form #include "path" replaced by that file under cl/, and
   all of it through bodies_wrap. A file with #pragma once is compiled only the first time. Compiler
   messages keep pointing at the right file and line. */
climg_status includes_expand(const char *lines, const char *name, text *out);

#endif

/* pocl keeps a kernel's private memory on the stack of its threads, which is as small as ulimit -s
   says. A kernel that overruns it ends the process. */
#ifndef CLIMG_FUSE_STACK_H
#define CLIMG_FUSE_STACK_H

#include "fuse/shapes.h"

/* Enough for any rows in a narrow tile, and for the GPU skeleton's whole groups. */
enum { ROOMY_STACK_KB = 2048 };

/* INT_MAX where private memory is not on such a stack. */
int stack_kilobytes(const climg_context *context);

/* Fails if no shape would make the skeleton's kernels fit. */
climg_status require_stack(const climg_context *context);

/* Narrows a CPU's tile until its rows fit. */
climg_work_shape shape_within_stack(const climg_context *context, climg_work_shape shape);

#endif

#include "fuse/stack.h"

#include "base/error.h"

#include <limits.h>
#include <string.h>

enum { LEAST_STACK_KB = 256 };

int stack_kilobytes(const climg_context *context)
{
    const bool is_on_stack = context->info.kind == CLIMG_DEVICE_CPU &&
                             strstr(context->info.platform, "Portable Computing Language");
    const size_t kilobytes = is_on_stack ? platform_thread_stack_bytes() / 1024 : INT_MAX;
    return kilobytes < INT_MAX ? (int)kilobytes : INT_MAX;
}

climg_status require_stack(const climg_context *context)
{
    const int has = stack_kilobytes(context);
    const int needs = context->skeleton == CLIMG_SKELETON_GPU ? ROOMY_STACK_KB : LEAST_STACK_KB;
    if (has < needs)
        return FAIL(CLIMG_ERROR_LIMIT,
                    "pocl's threads have %d KB of stack, and kernels need %d KB; raise it with "
                    "ulimit -s before the program starts",
                    has, needs);
    return CLIMG_OK;
}

/* The hungriest walker, a linear resize of four floats, takes 120 bytes for each pixel of a span.
   Half a kilobyte each leaves room for what does not grow with it. */
climg_work_shape shape_within_stack(const climg_context *context, climg_work_shape shape)
{
    const int kilobytes = stack_kilobytes(context);
    while (shape.span / 2 > kilobytes)
        shape.span /= 2;
    return shape;
}

/* A context's compiled chains, by recipe. The context must be locked. */
#ifndef CLIMG_FUSE_KERNEL_CACHE_H
#define CLIMG_FUSE_KERNEL_CACHE_H

#include "fuse/glue.h"

typedef struct cached_kernel {
    struct cached_kernel *next;
    cl_kernel kernel;
    climg_work_shape shape; /* the recipe's, unless the compiled kernel needed a smaller group */
    recipe key;
} cached_kernel;

enum { KERNEL_BUCKETS = 512 };

typedef struct kernel_cache {
    glue_target target;
    cached_kernel *buckets[KERNEL_BUCKETS];
} kernel_cache;

climg_status kernel_cache_init(kernel_cache *self, climg_context *context);
void kernel_cache_destroy(kernel_cache *self);

/* Compiles on first use. *out lasts as long as the cache. If the kernel allows only a smaller group
   than its walker must keep, this fails with CLIMG_ERROR_LIMIT, and lowers its class in `shapes`.
 */
climg_status kernel_cache_get(kernel_cache *self, climg_context *context, const kernel_job *job,
                              shape_table *shapes, const cached_kernel **out);

#endif

/* Whether a device works on host memory in place. Drivers decide that for each buffer. */
#ifndef CLIMG_INTEROP_SHARING_H
#define CLIMG_INTEROP_SHARING_H

#include "image/storage_state.h"

/* Drivers share only whole pages, so a shared buffer starts and ends on a multiple of this. */
enum { SHARED_PAGE = 4096 };

/* What share_pages gives where it succeeds; HOST_COPIED if it never does. The context must not be
   locked. */
climg_status best_host_access(climg_context *context, host_access *out);

/* A buffer over these pages, or NULL if the driver refuses them or is seen to copy them. Call it
   only once best_host_access has allowed for it. The context must not be locked. */
cl_mem share_pages(climg_context *context, void *pages, size_t bytes);

#endif

/* A device buffer that images share, and the places in it where their pixels lie. */
#ifndef CLIMG_IMAGE_STORAGE_H
#define CLIMG_IMAGE_STORAGE_H

#include "base/format.h"
#include "runtime/context.h"

typedef struct storage storage;

typedef struct plane_view {
    storage *storage; /* NULL for scratch memory, which aliases nothing */
    cl_mem buffer;
    size_t offset, step, item_step; /* all explicit; step is below 2^31 */
} plane_view;

/* Stored pixels. A view holds no references. */
typedef struct view {
    climg_desc desc;
    plane_view planes[CLIMG_MAX_PLANES];
} view;

climg_status require_fits_in_buffer(const climg_context *context, uint64_t bytes);

/* A new buffer on the device. The context must not be locked. */
climg_status storage_create(climg_context *context, uint64_t bytes, storage **out);

/* Thread-safe, and never called with the context locked. Both accept NULL. */
void storage_retain(storage *self);
void storage_release(storage *self);

/* Grows whenever climg writes to this memory, through any handle. Thread-safe. */
uint64_t storage_version(const storage *self);

/* With the context locked, these bracket all that is enqueued on a view, to order it against
   asynchronous transfers and to count writes. */
climg_status view_begin_use(const view *self);
climg_status view_end_use(const view *self, bool written);

/* The size of all the memory that a view is a part of. */
uint64_t view_storage_bytes(const view *self);

/* Refuses a wrapped buffer whose flags forbid kernels this access. `name` is the argument's. */
climg_status view_check_access(const view *self, bool written, const char *name);

/* desc, packed at the start of a scratch buffer. */
view view_packed(climg_desc desc, cl_mem buffer);

/* The same, with each row padded to a multiple of `unit` bytes. */
view view_padded(climg_desc desc, cl_mem buffer, size_t unit);

/* A rectangle of `count` items from `first` on. The caller has checked that it fits, and that it
   splits no chroma sample. */
view view_part(const view *self, climg_rect rect, int first, int count);

/* One plane, as desc_of_plane describes it. */
view view_plane(const view *self, int index);

/* Whether they might share a byte of underlying memory, whatever handles lead to it. */
bool views_overlap(const view *a, const view *b);

/* Whether each pixel of a lies on exactly the bytes of that pixel of b, through one buffer. */
bool views_coincide(const view *a, const view *b);

#endif

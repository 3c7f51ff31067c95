/* The caller's memory: images that live in it, pinned blocks, and transfers that do not block. */
#ifndef CLIMG_MEMORY_H
#define CLIMG_MEMORY_H

#include <climg/image.h>

CLIMG_BEGIN_DECLS

/* Runs once, when nothing uses a wrapped image's memory any more: inside the last release if the
   work on it has ended, and otherwise on any thread, before the next climg_finish returns.
   It must be short, and call neither climg nor OpenCL. */
typedef void (*climg_release_fn)(void *user);

/* A stored image whose pixels are the caller's memory, laid out as for climg_upload, but with
   addresses and steps that are multiples of the sample size. Operations read and write it when
   they run, so wait for them (climg_finish, or an event) before touching it yourself.

   A device that shares the host's memory works on it in place, unless its driver turns this block
   down. Otherwise the rows are copied in before each operation, and out after one that writes them.

   If release is NULL, or the device copies, the last climg_image_release waits for the work on the
   memory. Parts of the image, and virtual images computed from it, keep it in use. A failed call
   keeps nothing, and never calls release. */
CLIMG_CHECKED climg_status climg_image_wrap_host(climg_context *context, climg_desc desc,
                                                 void *pixels, size_t step, size_t bytes,
                                                 climg_release_fn release, void *user,
                                                 climg_image **out);

/* The same, with an entry in planes for each plane of the layout. */
CLIMG_CHECKED climg_status climg_image_wrap_host_planes(climg_context *context, climg_desc desc,
                                                        const climg_host_plane *planes,
                                                        climg_release_fn release, void *user,
                                                        climg_image **out);

/* Sets *shares to 1 if the device can work on wrapped host memory in place, and otherwise to 0. */
CLIMG_CHECKED climg_status climg_context_shares_host_memory(climg_context *context, int *shares);

/* Host memory that the context's device reaches directly. Any transfer from or to it runs at the
   full speed of the bus. It is slow to allocate, so keep it from frame to frame. */
typedef struct climg_pinned climg_pinned;

CLIMG_CHECKED climg_status climg_pinned_create(climg_context *context, size_t bytes,
                                               climg_pinned **out);

/* The block's first byte; NULL for NULL. */
CLIMG_API void *climg_pinned_data(const climg_pinned *pinned);

/* Waits for the context's work, which may still use the block. */
CLIMG_API void climg_pinned_release(climg_pinned *pinned);

/* A point in a context's work, which any thread may wait for. */
typedef struct climg_event climg_event;

/* The end of the operations called so far. Asynchronous transfers have events of their own. */
CLIMG_CHECKED climg_status climg_event_record(climg_context *context, climg_event **out);

/* Both report a failure of the work. Waiting for NULL returns at once, and NULL is done. */
CLIMG_CHECKED climg_status climg_event_wait(const climg_event *event);
CLIMG_CHECKED climg_status climg_event_poll(const climg_event *event, int *is_done);

/* Does not wait. */
CLIMG_API void climg_event_release(climg_event *event);

/* Transfers that return at once. Each keeps its place among the calls on its image, and runs
   beside work on other images. Leave the host memory alone until *done has passed, or until
   climg_finish; done may be NULL. After a failure, *done is NULL and the memory is free to use. */
CLIMG_CHECKED climg_status climg_upload_async(climg_image *dst, const void *pixels, size_t step,
                                              size_t bytes, climg_event **done);
CLIMG_CHECKED climg_status climg_download_async(const climg_image *src, void *pixels, size_t step,
                                                size_t bytes, climg_event **done);
CLIMG_CHECKED climg_status climg_upload_planes_async(climg_image *dst,
                                                     const climg_host_plane *planes,
                                                     climg_event **done);
CLIMG_CHECKED climg_status climg_download_planes_async(const climg_image *src,
                                                       const climg_host_plane *planes,
                                                       climg_event **done);

CLIMG_END_DECLS

#endif

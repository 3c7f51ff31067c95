#include "image/storage_state.h"

#include "base/error.h"
#include "image/aliases.h"
#include "image/event.h"
#include "image/loan.h"

#include <inttypes.h>
#include <stdlib.h>

climg_status storage_of_buffer(climg_context *context, cl_mem buffer, storage **out)
{
    storage *self = calloc(1, sizeof *self);
    if (!self) {
        clReleaseMemObject(buffer);
        return FAIL_NO_MEMORY();
    }
    atomic_init(&self->references, 1);
    self->context = context_retain(context);
    self->buffer = buffer;
    self->address.root = buffer;
    *out = self;
    return CLIMG_OK;
}

climg_status require_fits_in_buffer(const climg_context *context, uint64_t bytes)
{
    const uint64_t limit = context->limits.allocation_bytes;
    if (bytes > limit || bytes != (size_t)bytes)
        return FAIL(CLIMG_ERROR_LIMIT,
                    "that needs %" PRIu64 " bytes, and the limit for one buffer on %s is "
                    "%" PRIu64 "; work on the image in parts",
                    bytes, context->info.name, limit);
    return CLIMG_OK;
}

climg_status storage_create(climg_context *context, uint64_t bytes, storage **out)
{
    TRY(require_fits_in_buffer(context, bytes));
    cl_mem buffer = NULL;
    TRY(context_lock(context));
    const climg_status status = context_allocate(context, (size_t)bytes, &buffer);
    context_unlock(context);
    TRY(status);
    TRY(storage_of_buffer(context, buffer, out));
    (*out)->end = bytes;
    return CLIMG_OK;
}

void storage_retain(storage *self)
{
    if (self)
        atomic_fetch_add(&self->references, 1);
}

void storage_release(storage *self)
{
    if (!self || atomic_fetch_sub(&self->references, 1) != 1)
        return;
    /* In a forked child the driver's threads are gone, and even a release can hang. */
    if (platform_is_forked())
        return;
    aliases_leave(self);
    event_assign(&self->last_use, NULL);
    event_assign(&self->last_transfer, NULL);
    clReleaseMemObject(self->buffer); /* first, since the loan's end may free the memory under it */
    loan_release(self->loan, self->context);
    climg_context_release(self->context);
    free(self);
}

uint64_t storage_version(const storage *self)
{
    return atomic_load(&self->version);
}

uint64_t view_storage_bytes(const view *self)
{
    uint64_t bytes = 0;
    for (int p = 0; p < CLIMG_MAX_PLANES; p++) {
        const storage *memory = self->planes[p].storage;
        if (memory && (p == 0 || memory != self->planes[p - 1].storage))
            bytes += memory->end - memory->begin;
    }
    return bytes;
}

/* Images in the caller's host memory. */
#include "base/error.h"
#include "image/geometry.h"
#include "image/host_view.h"
#include "image/loan.h"
#include "image/storage_state.h"
#include "interop/sharing.h"
#include "interop/wrap.h"

typedef struct host_wrap {
    climg_context *context;
    host_view host;
    bool is_one_block; /* so that one buffer can cover all its planes */
    host_access access;
    bool was_refused; /* the driver would not share one of the blocks */
    loan *loan;
    view pixels;
} host_wrap;

/* The buffer covers whole pages, which are all mapped. Kernels keep to the image's own rows. */
static climg_status share_block(host_wrap *self, char *start, size_t bytes, storage **out)
{
    climg_context *context = self->context;
    const size_t lead = (uintptr_t)start % SHARED_PAGE;
    const size_t size = (lead + bytes + SHARED_PAGE - 1) / SHARED_PAGE * SHARED_PAGE;
    cl_mem buffer =
        size <= context->limits.allocation_bytes ? share_pages(context, start - lead, size) : NULL;
    self->was_refused = !buffer;
    if (self->was_refused)
        return CLIMG_ERROR_UNSUPPORTED;
    TRY(storage_of_buffer(context, buffer, out));
    (*out)->begin = lead;
    return CLIMG_OK;
}

static climg_status wrap_block(host_wrap *self, char *start, size_t bytes, storage **out)
{
    TRY(self->access == HOST_COPIED ? storage_create(self->context, bytes, out)
                                    : share_block(self, start, bytes, out));
    storage *memory = *out;
    memory->host = start - memory->begin;
    memory->address = (memory_address){ .byte = (uintptr_t)memory->host };
    memory->end = memory->begin + bytes;
    memory->access = self->access;
    memory->loan = loan_retain(self->loan);
    return CLIMG_OK;
}

static climg_status wrap_plane(host_wrap *self, int index)
{
    const climg_desc desc = self->pixels.desc;
    const climg_host_plane *host = &self->host.planes[index];
    REQUIRE((uintptr_t)host->pixels % desc_sample_bytes(desc) == 0,
            "plane %d starts at %p, which is not aligned for %s samples; climg_upload takes any "
            "address",
            index, host->pixels, climg_type_name(desc.type));
    climg_plane steps = { .step = host->step, .item_step = host->item_step };
    TRY(plane_resolve_for_device(desc, index, &steps));

    plane_view *plane = &self->pixels.planes[index];
    if (self->is_one_block && index > 0) {
        plane->storage = self->pixels.planes[0].storage;
        storage_retain(plane->storage);
    } else {
        const climg_host_plane *last = self->is_one_block ? host + desc_planes(desc) - 1 : host;
        const size_t bytes = (size_t)((char *)last->pixels - (char *)host->pixels) + last->bytes;
        TRY(wrap_block(self, host->pixels, bytes, &plane->storage));
    }
    plane->buffer = plane->storage->buffer;
    plane->offset = (size_t)((uintptr_t)host->pixels - plane->storage->address.byte);
    plane->step = steps.step;
    plane->item_step = steps.item_step;
    return CLIMG_OK;
}

static climg_status wrap_planes(host_wrap *self, climg_image **out)
{
    climg_status status = CLIMG_OK;
    self->pixels = (view){ .desc = self->pixels.desc };
    for (int i = 0; status == CLIMG_OK && i < desc_planes(self->pixels.desc); i++)
        status = wrap_plane(self, i);
    return finish_wrap(self->context, &self->pixels, status, out);
}

static climg_status wrap(host_wrap *self, climg_release_fn release, void *user, climg_image **out)
{
    TRY(best_host_access(self->context, &self->access));
    TRY(loan_create(&self->loan));
    self->loan->is_copied = self->access == HOST_COPIED;
    climg_status status = wrap_planes(self, out);
    if (self->was_refused) {
        self->access = HOST_COPIED;
        status = wrap_planes(self, out);
    }
    if (status == CLIMG_OK) {
        self->loan->release = release;
        self->loan->user = user;
    }
    loan_release(self->loan, self->context);
    return status;
}

climg_status climg_image_wrap_host(climg_context *context, climg_desc desc, void *pixels,
                                   size_t step, size_t bytes, climg_release_fn release, void *user,
                                   climg_image **out)
{
    BEGIN_CALL();
    TRY(image_check_new(context, &desc, out));
    host_wrap wanted = { .context = context, .is_one_block = true, .pixels.desc = desc };
    TRY(host_view_of_block(desc, pixels, step, bytes, &wanted.host));
    return wrap(&wanted, release, user, out);
}

climg_status climg_image_wrap_host_planes(climg_context *context, climg_desc desc,
                                          const climg_host_plane *planes, climg_release_fn release,
                                          void *user, climg_image **out)
{
    BEGIN_CALL();
    TRY(image_check_new(context, &desc, out));
    host_wrap wanted = { .context = context, .pixels.desc = desc };
    TRY(host_view_of_planes(desc, planes, &wanted.host));
    return wrap(&wanted, release, user, out);
}

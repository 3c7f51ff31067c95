/* Images in the caller's buffers, and the buffers under climg's images. */
#include "base/error.h"
#include "image/aliases.h"
#include "image/geometry.h"
#include "image/storage_state.h"
#include "interop/wrap.h"

#include <climg/opencl.h>

/* Looks through a sub-buffer to its parent, and through either to the host memory it uses. */
static climg_status locate(storage *self)
{
    cl_mem parent = NULL;
    size_t origin = 0;
    void *host = NULL;
    climg_context *context = self->context;
    TRY(ask_memory(context, self->buffer, CL_MEM_FLAGS, sizeof self->flags, &self->flags));
    TRY(ask_memory(context, self->buffer, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &parent));
    TRY(ask_memory(context, self->buffer, CL_MEM_OFFSET, sizeof origin, &origin));
    cl_mem root = parent ? parent : self->buffer;
    cl_mem_flags root_flags = 0;
    TRY(ask_memory(context, root, CL_MEM_FLAGS, sizeof root_flags, &root_flags));
    if (root_flags & CL_MEM_USE_HOST_PTR)
        TRY(ask_memory(context, root, CL_MEM_HOST_PTR, sizeof host, &host));
    self->address = (memory_address){ host ? NULL : root, (uintptr_t)host + origin };
    return CLIMG_OK;
}

static climg_status wrap_plane(climg_context *context, climg_cl_plane given, int index,
                               view *pixels)
{
    const climg_desc desc = pixels->desc;
    climg_plane plane = { given.offset, given.step, given.item_step };
    TRY(check_memory(context, given.buffer, CL_MEM_OBJECT_BUFFER, index));
    TRY(plane_resolve_for_device(desc, index, &plane));

    size_t size = 0;
    const size_t end = plane.offset + plane_span(desc, index, plane.step, plane.item_step);
    TRY(ask_memory(context, given.buffer, CL_MEM_SIZE, sizeof size, &size));
    REQUIRE(end <= size,
            "planes[%d].buffer has %zu bytes, and that plane of a %s image at offset %zu and step "
            "%zu needs %zu",
            index, size, desc_name(desc).chars, plane.offset, plane.step, end);

    /* A storage for each plane, so that images elsewhere in the buffer do not make it stale. */
    storage *memory = NULL;
    TRY(context_check(context, clRetainMemObject(given.buffer), "clRetainMemObject"));
    TRY(storage_of_buffer(context, given.buffer, &memory));
    memory->begin = plane.offset;
    memory->end = end;
    pixels->planes[index] =
        (plane_view){ memory, given.buffer, plane.offset, plane.step, plane.item_step };
    TRY(locate(memory));
    REQUIRE(memory->address.byte % desc_sample_bytes(desc) == 0,
            "planes[%d].buffer uses host memory that is not aligned for %s samples", index,
            climg_type_name(desc.type));
    return CLIMG_OK;
}

climg_status climg_image_wrap_cl(climg_context *context, climg_desc desc,
                                 const climg_cl_plane *planes, climg_image **out)
{
    BEGIN_CALL();
    TRY(image_check_new(context, &desc, out));
    REQUIRE_NOT_NULL(planes);
    view pixels = { .desc = desc };
    climg_status status = context_require_alive(context);
    for (int i = 0; status == CLIMG_OK && i < desc_planes(desc); i++)
        status = wrap_plane(context, planes[i], i, &pixels);
    return finish_wrap(context, &pixels, status, out);
}

/* Brings any transfer on a side queue into line. Once memory is public, none goes there. */
static climg_status make_public(const view *pixels)
{
    for (int i = 0; i < desc_planes(pixels->desc); i++)
        aliases_join(pixels->planes[i].storage);
    return view_begin_use(pixels);
}

climg_status climg_image_cl_planes(const climg_image *image, climg_cl_plane *planes)
{
    BEGIN_CALL();
    TRY(require_stored(image, "image"));
    REQUIRE_NOT_NULL(planes);
    const view *pixels = &image->pixels;
    if (pixels->planes[0].storage->loan)
        return FAIL(CLIMG_ERROR_UNSUPPORTED,
                    "image wraps host memory, which has no buffer to share; copy it to an image "
                    "from climg_image_create");

    TRY(context_lock(image->context));
    const climg_status status = make_public(pixels);
    context_unlock(image->context);
    TRY(status);
    for (int i = 0; i < desc_planes(image->desc); i++) {
        const plane_view *plane = &pixels->planes[i];
        planes[i] = (climg_cl_plane){ plane->buffer, plane->offset, plane->step, plane->item_step };
    }
    return CLIMG_OK;
}

#include "interop/wrap.h"

#include "base/error.h"
#include "image/aliases.h"
#include "image/geometry.h"

climg_status ask_memory(climg_context *context, cl_mem memory, cl_mem_info what, size_t size,
                        void *value)
{
    return context_check(context, clGetMemObjectInfo(memory, what, size, value, NULL),
                         "clGetMemObjectInfo");
}

climg_status check_memory(climg_context *context, cl_mem memory, cl_mem_object_type type, int index)
{
    REQUIRE(memory != NULL, "the cl_mem of planes[%d] is NULL", index);
    cl_context owner = NULL;
    cl_mem_object_type actual = 0;
    TRY(ask_memory(context, memory, CL_MEM_CONTEXT, sizeof(cl_context), &owner));
    TRY(ask_memory(context, memory, CL_MEM_TYPE, sizeof actual, &actual));
    REQUIRE(owner == context->cl,
            "planes[%d] belongs to another cl_context; make climg's context from that one, with "
            "climg_context_wrap_cl",
            index);
    REQUIRE(actual == type, "planes[%d] is not %s", index,
            type == CL_MEM_OBJECT_BUFFER ? "a buffer; climg_copy_from_image2d takes an image2d"
                                         : "an image2d; climg_image_wrap_cl takes a buffer");
    return CLIMG_OK;
}

static climg_status publish(climg_context *context, const view *pixels, climg_image **out)
{
    TRY(require_separate_planes(pixels));
    for (int i = 0; i < desc_planes(pixels->desc); i++)
        aliases_join(pixels->planes[i].storage);
    return image_of_view(context, pixels, out);
}

climg_status finish_wrap(climg_context *context, const view *pixels, climg_status status,
                         climg_image **out)
{
    if (status == CLIMG_OK)
        status = publish(context, pixels, out);
    for (int i = 0; i < CLIMG_MAX_PLANES; i++)
        storage_release(pixels->planes[i].storage);
    return status;
}

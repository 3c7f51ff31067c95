#include "client.h"

#include <stdlib.h>

cl_mem client_buffer(climg_context *context, cl_mem_flags flags, size_t bytes, void *host)
{
    cl_int result = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(climg_context_cl(context), flags, bytes, host, &result);
    CHECK_CL(result);
    return buffer;
}

void client_read(climg_context *context, cl_mem buffer, void *bytes, size_t size)
{
    CHECK_CL(clEnqueueReadBuffer(climg_context_cl_queue(context), buffer, CL_TRUE, 0, size, bytes,
                                 0, NULL, NULL));
}

cl_event client_close_gate(climg_context *context)
{
    cl_event gate = clCreateUserEvent(climg_context_cl(context), NULL);
    CHECK_CL(clEnqueueBarrierWithWaitList(climg_context_cl_queue(context), 1, &gate, NULL));
    return gate;
}

void client_open_gate(cl_event gate)
{
    CHECK_CL(clSetUserEventStatus(gate, CL_COMPLETE));
    CHECK_CL(clReleaseEvent(gate));
}

climg_status read_after_write(const climg_image *source, climg_image *written)
{
    const climg_desc desc = climg_image_desc(source);
    const size_t bytes = climg_desc_bytes(desc) + climg_desc_bytes(climg_image_desc(written));
    void *pixels = zeroed(bytes);
    climg_image *chain = NULL;
    CHECK_OK(climg_image_virtual_desc(climg_image_context(source), desc, &chain));
    CHECK_OK(climg_invert(source, chain));
    CHECK_OK(climg_upload(written, pixels, 0, bytes));
    const climg_status status = climg_download(chain, pixels, 0, bytes);
    climg_image_release(chain);
    free(pixels);
    return status;
}

climg_image *noise_image(climg_context *context, rng *random, climg_desc desc,
                         unsigned char **pixels)
{
    const placement packed = placement_packed(desc);
    climg_image *image = NULL;
    *pixels = placement_noise(random, &packed);
    CHECK_OK(climg_image_create_desc(context, desc, &image));
    CHECK_OK(climg_upload(image, *pixels, 0, packed.bytes));
    return image;
}

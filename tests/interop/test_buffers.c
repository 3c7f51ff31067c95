/* Images in the caller's buffers. */
#include "client.h"

#include <stdlib.h>
#include <string.h>

static climg_context *context;

static climg_image *wrap_gray(cl_mem buffer, size_t offset, int width)
{
    climg_image *image = NULL;
    CHECK_OK(climg_image_wrap_cl(context, (climg_desc){ width, 1, CLIMG_GRAY, CLIMG_U8, 1 },
                                 &(climg_cl_plane){ buffer, .offset = offset }, &image));
    return image;
}

/* Each plane goes in a buffer of its own, which starts as a copy of the whole block. */
static void check_copy_into_buffers(rng *random, climg_desc desc)
{
    const placement place = placement_random(random, desc, climg_type_size(desc.type));
    const placement packed = placement_packed(desc);
    unsigned char *before = placement_noise(random, &place), *pixels = NULL;
    climg_image *src = noise_image(context, random, desc, &pixels), *dst = NULL;
    const int plane_count = climg_layout_planes(desc.layout);
    climg_cl_plane planes[CLIMG_MAX_PLANES];
    for (int i = 0; i < plane_count; i++) {
        const climg_plane *at = &place.planes[i];
        cl_mem buffer = client_buffer(context, CL_MEM_COPY_HOST_PTR, place.bytes, before);
        planes[i] = (climg_cl_plane){ buffer, at->offset, at->step, at->item_step };
    }
    CHECK_OK(climg_image_wrap_cl(context, desc, planes, &dst));
    CHECK_OK(climg_copy(src, dst));
    check_placed_pixels(dst, &packed, pixels);

    /* The changes to all the buffers together are the new pixels, and nothing else. */
    unsigned char *merged = memcpy(zeroed(place.bytes), before, place.bytes);
    unsigned char *after = zeroed(place.bytes);
    for (int i = 0; i < plane_count; i++) {
        client_read(context, planes[i].buffer, after, place.bytes);
        for (size_t j = 0; j < place.bytes; j++)
            merged[j] ^= after[j] ^ before[j];
        CHECK_CL(clReleaseMemObject(planes[i].buffer));
    }
    placement_copy(&packed, pixels, &place, before);
    CHECK_BYTES(merged, before, place.bytes);
    climg_image_release(src);
    climg_image_release(dst);
    free(before);
    free(pixels);
    free(merged);
    free(after);
}

static void operations_keep_to_the_rows_of_each_buffer(void)
{
    const climg_desc descs[] = { { 37, 5, CLIMG_RGB, CLIMG_U8, 2 },
                                 { 19, 3, CLIMG_RGB_PLANAR, CLIMG_F32, 2 },
                                 { 38, 6, CLIMG_NV12, CLIMG_U8, 1 } };
    rng random = rng_named("buffers");
    for (size_t i = 0; i < 10 * COUNT_OF(descs); i++)
        check_copy_into_buffers(&random, descs[i % COUNT_OF(descs)]);
}

static void aliases_are_seen_through_sub_buffers(void)
{
    enum { ORIGIN = 4096, WIDTH = 3000 };
    static unsigned char before[2 * ORIGIN], after[2 * ORIGIN];
    rng random = rng_named("aliases");
    rng_bytes(&random, before, sizeof before);
    cl_mem whole = client_buffer(context, CL_MEM_COPY_HOST_PTR, sizeof before, before);
    cl_mem upper = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                     &(cl_buffer_region){ ORIGIN, ORIGIN }, NULL);
    climg_image *src = wrap_gray(whole, ORIGIN, WIDTH), *shifted = wrap_gray(upper, 1, WIDTH);
    climg_image *apart = wrap_gray(whole, ORIGIN - WIDTH, WIDTH);

    CHECK_OK(climg_copy(src, shifted));
    client_read(context, whole, after, sizeof after);
    memmove(before + ORIGIN + 1, before + ORIGIN, WIDTH);
    CHECK_BYTES(after, before, sizeof after);

    CHECK_INT(read_after_write(src, shifted), CLIMG_ERROR_STALE);
    CHECK_INT(read_after_write(shifted, src), CLIMG_ERROR_STALE);
    CHECK_OK(read_after_write(src, apart));
    climg_image_release(shifted);
    CHECK_OK(read_after_write(apart, src));
    climg_image_release(src);
    climg_image_release(apart);
    CHECK_CL(clReleaseMemObject(upper));
    CHECK_CL(clReleaseMemObject(whole));
}

static void an_image_hands_back_its_buffer(void)
{
    const unsigned char ramp[] = { 0, 1, 2, 3, 4, 5 };
    unsigned char actual[sizeof ramp];
    climg_image *image = NULL, *roi = NULL;
    climg_cl_plane plane;
    CHECK_OK(climg_image_create(context, 3, 2, CLIMG_GRAY, CLIMG_U8, &image));
    CHECK_OK(climg_image_roi(image, (climg_rect){ 1, 1, 2, 1 }, &roi));
    CHECK_OK(climg_upload_async(image, ramp, 0, sizeof ramp, NULL));
    CHECK_OK(climg_image_cl_planes(roi, &plane));
    CHECK_INT(plane.offset, 4);
    CHECK_INT(plane.step, 3);
    client_read(context, plane.buffer, actual, sizeof actual);
    CHECK_BYTES(actual, ramp, sizeof ramp);

    climg_image *again = wrap_gray(plane.buffer, 0, 6);
    CHECK_INT(read_after_write(image, again), CLIMG_ERROR_STALE);
    climg_image_release(image);
    climg_image_release(roi);
    climg_image_release(again);
}

static climg_status try_wrap(climg_cl_plane plane)
{
    climg_image *image = (climg_image *)context;
    const climg_status status = climg_image_wrap_cl(
        context, (climg_desc){ 4, 2, CLIMG_GRAY, CLIMG_U16, 1 }, &plane, &image);
    CHECK((status == CLIMG_OK) == (image != NULL));
    climg_image_release(image);
    return status;
}

static void bad_buffers_are_refused(void)
{
    climg_context *other = test_context(CLIMG_SKELETON_DEFAULT);
    cl_mem buffer = client_buffer(context, 0, 20, NULL),
           foreign = client_buffer(other, 0, 20, NULL);
    CHECK_OK(try_wrap((climg_cl_plane){ buffer, 2, 10, 0 }));
    CHECK_ERROR(try_wrap((climg_cl_plane){ buffer, 4, 10, 0 }), CLIMG_ERROR_ARGUMENT,
                "has 20 bytes, and that plane of a 4x2 gray u16 image at offset 4 and step 10 "
                "needs 22");
    CHECK_ERROR(try_wrap((climg_cl_plane){ buffer, 1, 0, 0 }), CLIMG_ERROR_ARGUMENT, "multiple");
    CHECK_ERROR(try_wrap((climg_cl_plane){ buffer, SIZE_MAX - 7, 0, 0 }), CLIMG_ERROR_LIMIT, "");
    CHECK_ERROR(try_wrap((climg_cl_plane){ 0 }), CLIMG_ERROR_ARGUMENT, "is NULL");
    CHECK_ERROR(try_wrap((climg_cl_plane){ .buffer = foreign }), CLIMG_ERROR_ARGUMENT,
                "another cl_context");
    CHECK_CL(clReleaseMemObject(buffer));
    CHECK_CL(clReleaseMemObject(foreign));
    climg_context_release(other);
}

static void a_buffers_flags_are_respected(void)
{
    cl_mem in = client_buffer(context, CL_MEM_READ_ONLY, 8, NULL);
    cl_mem out = client_buffer(context, CL_MEM_WRITE_ONLY, 8, NULL);
    climg_image *readable = wrap_gray(in, 0, 8), *writable = wrap_gray(out, 0, 8);
    CHECK_OK(climg_upload(readable, "8 pixels", 0, 8));
    CHECK_OK(climg_invert(readable, writable));
    CHECK_ERROR(climg_invert(readable, readable), CLIMG_ERROR_ARGUMENT, "CL_MEM_READ_ONLY");
    CHECK_ERROR(climg_invert(writable, writable), CLIMG_ERROR_ARGUMENT, "CL_MEM_WRITE_ONLY");
    climg_image_release(readable);
    climg_image_release(writable);
    CHECK_CL(clReleaseMemObject(in));
    CHECK_CL(clReleaseMemObject(out));
}

int main(void)
{
    context = test_context(CLIMG_SKELETON_DEFAULT);
    RUN(operations_keep_to_the_rows_of_each_buffer);
    RUN(aliases_are_seen_through_sub_buffers);
    RUN(an_image_hands_back_its_buffer);
    RUN(bad_buffers_are_refused);
    RUN(a_buffers_flags_are_respected);
    climg_context_release(context);
    return 0;
}

/* climg_image_plane, on every kind of image. */
#include "support/fixture.h"
#include "support/places.h"

#include <climg/memory.h>

#include <stdlib.h>

static climg_image *new_plane(const climg_image *parent, int index)
{
    climg_image *plane = NULL;
    CHECK_OK(climg_image_plane(parent, index, &plane));
    return fixture_keep(plane);
}

static void check_desc(const climg_image *image, climg_desc expected)
{
    const climg_desc actual = climg_image_desc(image);
    CHECK_BYTES(&actual, &expected, sizeof actual);
}

static void planes_have_their_own_sizes(climg_context *context)
{
    const climg_image *p010 =
        new_stored(context, batch_of(2, desc_of(5, 3, CLIMG_P010, CLIMG_U16)));
    check_desc(new_plane(p010, 0), (climg_desc){ 5, 3, CLIMG_GRAY, CLIMG_U16, 2 });
    check_desc(new_plane(p010, 1), (climg_desc){ 3, 2, CLIMG_RG, CLIMG_U16, 2 });
    check_desc(new_plane(new_stored(context, desc_of(5, 3, CLIMG_UYVY, CLIMG_U8)), 0),
               (climg_desc){ 3, 3, CLIMG_RGBX, CLIMG_U8, 1 });
    check_desc(new_plane(new_stored(context, desc_of(5, 3, CLIMG_RAW10, CLIMG_U16)), 0),
               (climg_desc){ 10, 3, CLIMG_GRAY, CLIMG_U8, 1 });

    climg_image *out = (climg_image *)p010;
    CHECK_ERROR(climg_image_plane(p010, 2, &out), CLIMG_ERROR_ARGUMENT, "planes are 0 to 1");
    CHECK(out == NULL);
    CHECK_ERROR(climg_image_plane(p010, -1, &out), CLIMG_ERROR_ARGUMENT, "no plane -1");
    CHECK_ERROR(climg_image_plane(NULL, 0, &out), CLIMG_ERROR_ARGUMENT, "parent is NULL");
    CHECK_ERROR(climg_image_roi(p010, (climg_rect){ 2, 0, 1, 3 }, &out), CLIMG_ERROR_ARGUMENT,
                "except where it ends at the image's edge");
}

/* Of a part of a wrapped batch with any steps. */
static void a_plane_is_its_parents_memory(climg_context *context)
{
    rng random = rng_named("planes");
    for (int round = 0; round < 200; round++) {
        const climg_desc desc = random_desc(&random, 12);
        const placement whole = placement_random(&random, desc, climg_type_size(desc.type));
        unsigned char *block = placement_noise(&random, &whole);
        climg_host_plane planes[CLIMG_MAX_PLANES];
        placement_host_planes(&whole, block, planes);
        climg_image *image = NULL;
        CHECK_OK(climg_image_wrap_host_planes(context, desc, planes, free, block, &image));

        const climg_rect rect = random_rect(&random, desc);
        const int first = rng_int(&random, 0, desc.count - 1), count = desc.count - first;
        const int index = rng_int(&random, 0, climg_layout_planes(desc.layout) - 1);
        const climg_image *plane = new_plane(new_roi(new_items(fixture_keep(image), first, count),
                                                     rect.x, rect.y, rect.width, rect.height),
                                             index);
        const placement own = { climg_image_desc(plane),
                                { placement_part(&whole, rect, first, count).planes[index] },
                                whole.bytes };
        check_placed_pixels(plane, &own, block);
        fixture_release_images();
    }
}

static void writing_a_plane_writes_its_parent(climg_context *context)
{
    climg_image *frame =
        IMAGE_OF(context, 3, 1, CLIMG_NV21, CLIMG_U8, 1, 20, 30, 2, 20, 30, 3, 40, 50);
    climg_image *luma = new_plane(frame, 0), *chroma = new_plane(frame, 1);
    CHECK_PIXELS(chroma, 30, 20, 50, 40);
    climg_image *from_frame = virtual_like(frame), *from_luma = virtual_like(luma);
    CHECK_OK(climg_copy(frame, from_frame));
    CHECK_OK(climg_invert(luma, from_luma));

    CHECK_OK(climg_invert(chroma, chroma));
    CHECK_PIXELS(frame, 1, 235, 225, 2, 235, 225, 3, 215, 205);
    CHECK_ERROR(climg_copy(from_frame, stored_like(frame)), CLIMG_ERROR_STALE, "written to");
    CHECK_OK(climg_invert(luma, from_luma));
    CHECK_OK(climg_fill(frame, (climg_scalar){ { 16, 128, 128 } }));
    CHECK_ERROR(climg_copy(from_luma, luma), CLIMG_ERROR_STALE, "written to");
}

static void a_frame_may_overlap_its_plane(climg_context *context)
{
    rng random = rng_named("overlap");
    climg_image *frame = new_noise(context, desc_of(301, 9, CLIMG_NV12, CLIMG_U8), &random);
    climg_image *source = new_roi(frame, 0, 0, 298, 6), *luma = new_plane(frame, 0);
    climg_image *across = new_roi(luma, 3, 1, 298, 6), *apart = stored_like(across);
    CHECK_OK(climg_convert_color(source, apart, NULL));
    CHECK_OK(climg_convert_color(source, across, NULL));
    CHECK_SAME_IMAGES(across, apart);
}

static void planes_need_no_memory(climg_context *context)
{
    static const climg_layout layouts[] = { CLIMG_NV21, CLIMG_I444, CLIMG_UYVY };
    rng random = rng_named("virtual");
    for (size_t i = 0; i < (test_is_long() ? COUNT_OF(layouts) : 2); i++) {
        const climg_desc desc = batch_of(2, desc_of(37, 7, layouts[i], CLIMG_U8));
        const int index = climg_layout_planes(desc.layout) - 1;
        climg_image *stored = new_noise(context, desc, &random), *later = virtual_like(stored);
        const climg_image *plane = new_plane(new_roi(new_items(later, 1, 1), 2, 2, 34, 5), index);
        CHECK_OK(climg_copy(stored, later));
        CHECK_SAME_IMAGES(plane, new_plane(new_roi(new_items(stored, 1, 1), 2, 2, 34, 5), index));
        CHECK_SAME_IMAGES(new_roi(new_plane(later, 0), 1, 1, 9, 3),
                          new_roi(new_plane(stored, 0), 1, 1, 9, 3));
        CHECK_ERROR(climg_fill(new_plane(later, 0), climg_all(0)), CLIMG_ERROR_ARGUMENT, "stored");

        const climg_scalar yuv = { { 10, 20, 30 } };
        CHECK_OK(climg_fill(stored, yuv));
        CHECK_SAME_IMAGES(new_plane(new_constant(context, desc, yuv), index),
                          new_plane(stored, index));
    }
}

int main(void)
{
    RUN_ON_ONE(planes_have_their_own_sizes);
    RUN_ON_ONE(a_plane_is_its_parents_memory);
    RUN_ON_ONE(writing_a_plane_writes_its_parent);
    RUN_ON_ONE(a_frame_may_overlap_its_plane);
    RUN_ON_ONE(planes_need_no_memory);
    return fixture_finish();
}

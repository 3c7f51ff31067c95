/* The stated limits can be reached, and one past them is refused before any work. */
#include "catalog/reference/random.h"
#include "support/check.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static climg_context *context;

static void check_invert(climg_desc desc)
{
    const size_t bytes = climg_desc_bytes(desc);
    unsigned char *before = zeroed(bytes), *after = zeroed(bytes);
    rng random = rng_named("limits");
    rng_bytes(&random, before, bytes);
    climg_image *image = NULL;
    CHECK_OK(climg_image_create_desc(context, desc, &image));
    CHECK_OK(climg_upload(image, before, 0, bytes));
    CHECK_OK(climg_invert(image, image));
    CHECK_OK(climg_download(image, after, 0, bytes));
    for (size_t i = 0; i < bytes; i++)
        CHECK_INT(after[i], 255 - before[i]);
    climg_image_release(image);
    free(before);
    free(after);
}

static void the_longest_sides_and_batch_work(void)
{
    CHECK(CLIMG_MAX_SIDE >= 1000000);
    check_invert((climg_desc){ CLIMG_MAX_SIDE, 2, CLIMG_GRAY, CLIMG_U8, 1 });
    check_invert((climg_desc){ 3, CLIMG_MAX_SIDE, CLIMG_GRAY, CLIMG_U8, 1 });
    check_invert((climg_desc){ 3, 2, CLIMG_GRAY, CLIMG_U8, CLIMG_MAX_COUNT });
}

static void check_refused(climg_desc desc, climg_status status, const char *part)
{
    climg_image *image = NULL;
    CHECK_ERROR(climg_image_create_desc(context, desc, &image), status, part);
    CHECK_ERROR(climg_image_virtual_desc(context, desc, &image), status, part);
    CHECK_ERROR(climg_image_constant_desc(context, desc, climg_all(0), &image), status, part);
    CHECK_INT(climg_desc_bytes(desc), 0);
}

static void sizes_past_the_limits_are_refused(void)
{
    const climg_status limit = CLIMG_ERROR_LIMIT, argument = CLIMG_ERROR_ARGUMENT;
    check_refused((climg_desc){ CLIMG_MAX_SIDE + 1, 1, CLIMG_GRAY, CLIMG_U8, 1 }, limit, "1048576");
    check_refused((climg_desc){ 1, CLIMG_MAX_SIDE + 1, CLIMG_GRAY, CLIMG_U8, 1 }, limit, "1048576");
    check_refused((climg_desc){ 1, 1, CLIMG_GRAY, CLIMG_U8, CLIMG_MAX_COUNT + 1 }, limit, "65535");
    check_refused((climg_desc){ INT_MAX, INT_MAX, CLIMG_RGBA, CLIMG_F32, INT_MAX }, limit, "limit");
    check_refused((climg_desc){ INT_MIN, 1, CLIMG_GRAY, CLIMG_U8, 1 }, argument, "at least 1");
    check_refused((climg_desc){ 1, 1, CLIMG_GRAY, CLIMG_U8, -1 }, argument, "count is -1");
}

static void more_than_the_device_holds_is_refused_by_its_limit(void)
{
    climg_device_info device = CLIMG_INIT(climg_device_info);
    CHECK_OK(climg_context_device(context, &device));
    char limit[32];
    snprintf(limit, sizeof limit, "%llu", (unsigned long long)device.max_image_bytes);

    const climg_desc largest = { CLIMG_MAX_SIDE, CLIMG_MAX_SIDE, CLIMG_RGBA, CLIMG_F32,
                                 CLIMG_MAX_COUNT };
    CHECK(climg_desc_bytes(largest) == (uint64_t)CLIMG_MAX_COUNT << 44);
    const uint64_t allocations = test_counters(context).allocations;
    climg_image *image = NULL;
    CHECK_ERROR(climg_image_create_desc(context, largest, &image), CLIMG_ERROR_LIMIT, limit);
    CHECK_INT(test_counters(context).allocations, allocations);
}

int main(void)
{
    context = test_context(CLIMG_SKELETON_DEFAULT);
    RUN(sizes_past_the_limits_are_refused);
    RUN(more_than_the_device_holds_is_refused_by_its_limit);
    climg_context_release(context);
    for (int skeleton = CLIMG_SKELETON_GPU; skeleton <= CLIMG_SKELETON_CPU; skeleton++) {
        context = test_context((climg_skeleton)skeleton);
        RUN(the_longest_sides_and_batch_work);
        climg_context_release(context);
    }
    return 0;
}

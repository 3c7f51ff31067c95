/* Callers built against an older header pass shorter structs, and newer ones pass longer. */
#include "catalog/reference/random.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 16, BYTES = SIDE * SIDE };

static climg_context *context;
static climg_image *src, *dst;

/* A block of exactly `size` bytes, so that AddressSanitizer sees any access past it. */
static void *resized(const void *params, size_t size)
{
    size_t own_size = 0;
    memcpy(&own_size, params, sizeof own_size);
    void *copy = zeroed(size);
    memcpy(copy, params, size < own_size ? size : own_size);
    memcpy(copy, &size, sizeof size);
    return copy;
}

static climg_status resize(const void *params)
{
    return climg_resize(src, dst, params);
}

static climg_status rotate(const void *params)
{
    return climg_rotate(src, dst, 30, params);
}

static void check_same_pixels(climg_status (*apply)(const void *), const void *params,
                              const void *other_params)
{
    unsigned char pixels[BYTES], other_pixels[BYTES];
    CHECK_OK(apply(params));
    CHECK_OK(climg_download(dst, pixels, 0, BYTES));
    CHECK_OK(apply(other_params));
    CHECK_OK(climg_download(dst, other_pixels, 0, BYTES));
    CHECK_BYTES(pixels, other_pixels, BYTES);
}

static void fields_that_an_old_caller_lacks_take_their_defaults(void)
{
    climg_warp_params warp = { sizeof warp, .value = { { 9 } }, .shift_x = 2, .scale = 3 };
    void *old = resized(&warp, offsetof(climg_warp_params, scale));
    warp.scale = 0;
    check_same_pixels(rotate, old, &warp);
    free(old);

    /* What lies beyond struct_size is not the caller's, whatever it holds. */
    const climg_resize_params bare = { sizeof(size_t), CLIMG_FILTER_NEAREST, CLIMG_ALIGN_NPP, 1 };
    check_same_pixels(resize, &bare, NULL);
}

static void a_newer_caller_works_until_it_sets_a_newer_field(void)
{
    const climg_resize_params params = CLIMG_INIT(climg_resize_params);
    unsigned char *newer = resized(&params, sizeof params + 16);
    check_same_pixels(resize, newer, NULL);
    newer[sizeof params + 15] = 1;
    CHECK_ERROR(resize(newer), CLIMG_ERROR_ARGUMENT, "use a newer library");
    free(newer);
}

static void a_struct_without_its_size_is_refused(void)
{
    CHECK_ERROR(resize(&(climg_resize_params){ 0 }), CLIMG_ERROR_ARGUMENT, "CLIMG_INIT");
    CHECK_ERROR(rotate(&(climg_warp_params){ .struct_size = SIZE_MAX }), CLIMG_ERROR_ARGUMENT,
                "struct_size");
    CHECK_ERROR(climg_context_counters(context, &(climg_counters){ 0 }), CLIMG_ERROR_ARGUMENT,
                "struct_size is 0");
}

static void results_stop_where_an_old_struct_ends(void)
{
    const size_t old_size = offsetof(climg_device_info, name);
    climg_device_info info = { old_size, .name = "untouched" };
    CHECK_OK(climg_context_device(context, &info));
    CHECK_INT(info.struct_size, old_size);
    CHECK(info.max_image_bytes > 0);
    CHECK_CONTAINS(info.name, "untouched");
}

int main(void)
{
    const climg_context_params oldest = { sizeof(size_t), .device = "never read" };
    CHECK_OK(climg_context_create(&oldest, &context));
    unsigned char pixels[4 * BYTES];
    rng random = rng_named("old caller");
    rng_bytes(&random, pixels, sizeof pixels);
    CHECK_OK(climg_image_create(context, 2 * SIDE, 2 * SIDE, CLIMG_GRAY, CLIMG_U8, &src));
    CHECK_OK(climg_image_create(context, SIDE, SIDE, CLIMG_GRAY, CLIMG_U8, &dst));
    CHECK_OK(climg_upload(src, pixels, 0, sizeof pixels));

    RUN(fields_that_an_old_caller_lacks_take_their_defaults);
    RUN(a_newer_caller_works_until_it_sets_a_newer_field);
    RUN(a_struct_without_its_size_is_refused);
    RUN(results_stop_where_an_old_struct_ends);
    climg_image_release(src);
    climg_image_release(dst);
    climg_context_release(context);
    return 0;
}

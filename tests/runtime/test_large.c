/* Images whose offsets need more than 31 and more than 32 bits. Only their last rows hold a
   pattern and are compared, with what the same calls give on a small image of those rows. */
#include "catalog/reference/random.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

enum { TAIL_ROWS = 8 };

typedef void (*operation)(climg_image *src, climg_image *dst);

static climg_context *context;

static climg_image *rgb_image(int width, int height)
{
    climg_image *image = NULL;
    CHECK_OK(climg_image_create(context, width, height, CLIMG_RGB, CLIMG_U8, &image));
    return image;
}

static climg_image *last_rows(const climg_image *image, int rows)
{
    const climg_desc desc = climg_image_desc(image);
    climg_image *part = NULL;
    CHECK_OK(
        climg_image_roi(image, (climg_rect){ 0, desc.height - rows, desc.width, rows }, &part));
    return part;
}

/* Downloads the last rows of what `apply` makes of an image that ends in the pattern. */
static void compute_tail(operation apply, int shrink, int width, int height, const void *pattern,
                         void *result)
{
    const size_t bytes = (size_t)width * 3 * TAIL_ROWS;
    climg_image *src = rgb_image(width, height);
    climg_image *dst = rgb_image(width / shrink, height / shrink);
    climg_image *src_tail = last_rows(src, TAIL_ROWS),
                *dst_tail = last_rows(dst, TAIL_ROWS / shrink);
    CHECK_OK(climg_fill(src, climg_rgb(1, 2, 3)));
    CHECK_OK(climg_upload(src_tail, pattern, 0, bytes));
    apply(src, dst);
    CHECK_OK(climg_download(dst_tail, result, 0, bytes));
    climg_image *images[] = { src, dst, src_tail, dst_tail };
    for (size_t i = 0; i < COUNT_OF(images); i++)
        climg_image_release(images[i]);
}

static void check_tail(operation apply, int shrink, int width, int height)
{
    const size_t bytes = (size_t)width * 3 * TAIL_ROWS;
    void *pattern = zeroed(bytes), *large = zeroed(bytes), *small = zeroed(bytes);
    rng random = rng_named("large");
    rng_bytes(&random, pattern, bytes);
    compute_tail(apply, shrink, width, height, pattern, large);
    compute_tail(apply, shrink, width, TAIL_ROWS, pattern, small);
    CHECK_BYTES(large, small, bytes);
    free(pattern);
    free(large);
    free(small);
}

static void invert(climg_image *src, climg_image *dst)
{
    CHECK_OK(climg_invert(src, dst));
}

static void resize(climg_image *src, climg_image *dst)
{
    CHECK_OK(climg_resize(src, dst, NULL));
}

static void shift_by_half_a_pixel(climg_image *src, climg_image *dst)
{
    CHECK_OK(climg_rotate(src, dst, 0, CLIMG_WITH(climg_warp_params, .shift_x = 0.5)));
}

static bool check_square(int side)
{
    climg_device_info device = CLIMG_INIT(climg_device_info);
    CHECK_OK(climg_context_device(context, &device));
    const uint64_t bytes = (uint64_t)side * (uint64_t)side * 3;
    const bool fits = bytes <= device.max_image_bytes && 2 * bytes <= device.memory_bytes;
    printf("%dx%d: %s\n", side, side, fits ? "running" : "skipped, as the device cannot hold it");
    if (fits) {
        check_tail(invert, 1, side, side);
        check_tail(resize, 2, side, side);
        check_tail(shift_by_half_a_pixel, 1, side, side);
    }
    return fits;
}

int main(void)
{
    if (!test_is_exhaustive())
        test_skip("this takes 9 GiB of memory; set CLIMG_TEST_LONG=all");
    bool ran = false;
    for (int skeleton = CLIMG_SKELETON_GPU; skeleton <= CLIMG_SKELETON_CPU; skeleton++) {
        context = test_context((climg_skeleton)skeleton);
        ran |= check_square(30000);
        ran |= check_square(38000);
        climg_context_release(context);
    }
    if (!ran)
        test_skip("the device holds no image of 2 GiB");
    return 0;
}

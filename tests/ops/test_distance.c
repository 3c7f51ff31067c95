/* Distances that are larger, and zeros that lie more awkwardly, than in random trials. */
#include "support/fixture.h"

#include <math.h>
#include <stdlib.h>

static climg_image *distances_in(const climg_image *src)
{
    climg_desc desc = climg_image_desc(src);
    desc.type = CLIMG_F32;
    climg_image *dst = new_stored(climg_image_context(src), desc);
    CHECK_OK(climg_distance(src, dst));
    return dst;
}

static void knows_three_four_five(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 5, 4, CLIMG_GRAY, CLIMG_U8, 1);
    CHECK_PIXELS(distances_in(src), INFINITY);
    CHECK_OK(climg_fill(new_roi(src, 0, 0, 1, 1), climg_all(0)));
    CHECK_PIXELS(new_roi(distances_in(src), 4, 0, 1, 4), 4, sqrtf(17), sqrtf(20), 5);
    CHECK_PIXELS(distances_in(new_roi(src, 1, 0, 4, 4)), INFINITY);
}

/* Every pixel against every zero. */
static void check_zeros(climg_context *context, int width, int height, const place *zeros,
                        size_t count)
{
    const size_t size = (size_t)width * (size_t)height;
    uint8_t *mask = zeroed(size);
    float *got = zeroed(size * sizeof *got);
    for (size_t i = 0; i < size; i++)
        mask[i] = 1;
    for (size_t i = 0; i < count; i++)
        mask[zeros[i].y * width + zeros[i].x] = 0;
    climg_image *src = new_stored(context, desc_of(width, height, CLIMG_GRAY, CLIMG_U8));
    CHECK_OK(climg_upload(src, mask, 0, size));
    CHECK_OK(climg_download(distances_in(src), got, 0, size * sizeof *got));

    int wrong = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            double least = INFINITY;
            for (size_t i = 0; i < count; i++) {
                const double across = x - zeros[i].x, down = y - zeros[i].y;
                least = fmin(least, across * across + down * down);
            }
            wrong += got[y * width + x] != (float)sqrt(least);
        }
    if (wrong > 0)
        fixture_fail("%d distances of %dx%d are wrong", wrong, width, height);
    free(mask);
    free(got);
}

/* Squares from 2^24 on are no floats, so the root of the nearest one would often be wrong. */
static void the_longest_distances_are_correctly_rounded(climg_context *context)
{
    enum { SIDE = CLIMG_MAX_DISTANCE_SIDE };
    check_zeros(context, SIDE, 24, &(place){ .x = 0, .y = 0 }, 1);
    check_zeros(context, 24, SIDE, &(place){ .x = 23, .y = SIDE - 1 }, 1);
}

/* From a ring's middle all zeros are about as near, and beside it the nearest column jumps. */
static void finds_the_nearest_of_a_ring(climg_context *context)
{
    place ring[40];
    for (size_t i = 0; i < COUNT_OF(ring); i++)
        ring[i] = (place){ .x = (int)(2250 + 2200 * cos((double)i)),
                           .y = (int)(50 + 49 * sin((double)i)) };
    check_zeros(context, 4501, 101, ring, COUNT_OF(ring));
}

static void refuses_bad_images(climg_context *context)
{
    climg_image *gray = new_stored(context, desc_of(4, 4, CLIMG_GRAY, CLIMG_U8));
    climg_image *rgb = new_stored(context, desc_of(4, 4, CLIMG_RGB, CLIMG_F32));
    climg_image *line =
        new_stored(context, desc_of(CLIMG_MAX_DISTANCE_SIDE + 1, 1, CLIMG_GRAY, CLIMG_F32));
    CHECK_REFUSED_AS(gray, climg_distance(gray, gray), CLIMG_ERROR_UNSUPPORTED, "f32");
    CHECK_REFUSED_AS(rgb, climg_distance(rgb, rgb), CLIMG_ERROR_UNSUPPORTED, "must be gray");
    CHECK_REFUSED_AS(line, climg_distance(line, line), CLIMG_ERROR_LIMIT, "32768");
}

int main(void)
{
    RUN_ON_BOTH(knows_three_four_five);
    RUN_ON_BOTH(the_longest_distances_are_correctly_rounded);
    RUN_ON_BOTH(finds_the_nearest_of_a_ring);
    RUN_ON_ONE(refuses_bad_images);
    return fixture_finish();
}

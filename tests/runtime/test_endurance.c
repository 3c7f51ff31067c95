/* A long run with ever-changing geometry settles, and a large image costs only its share. */
#include "catalog/reference/random.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SIDE = 64, WARM_UP_CALLS = 20000, CALLS = 100000, CALLS_IN_A_FRAME = 4 };

static climg_context *context;

static double resident_megabytes(void)
{
    char line[128] = "", *second = NULL;
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file)
        test_skip("this needs /proc to measure memory");
    CHECK(fgets(line, sizeof line, file));
    fclose(file);
    (void)strtod(line, &second);
    return strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) / 1e6;
}

static climg_image *stored_image(int width, int height, climg_layout layout)
{
    climg_image *image = NULL;
    CHECK_OK(climg_image_create(context, width, height, layout, CLIMG_U8, &image));
    CHECK_OK(climg_fill(image, climg_all(7)));
    return image;
}

static climg_image *virtual_gray(int width, int height)
{
    climg_image *image = NULL;
    CHECK_OK(climg_image_virtual(context, width, height, CLIMG_GRAY, CLIMG_U8, &image));
    return image;
}

static void process_frame(const climg_image *src, climg_image *dst, int side, double degrees)
{
    const climg_desc desc = climg_image_desc(src);
    climg_image *gray = virtual_gray(desc.width, desc.height), *resized = virtual_gray(side, side);
    CHECK_OK(climg_convert_color(src, gray, NULL));
    CHECK_OK(climg_resize(gray, resized, NULL));
    CHECK_OK(climg_rotate(resized, dst, degrees, NULL));
    CHECK_OK(climg_invert(dst, dst));
    climg_image_release(gray);
    climg_image_release(resized);
}

static climg_image *random_part(rng *random, const climg_image *image)
{
    climg_rect rect = { rng_int(random, 0, SIDE - 1), rng_int(random, 0, SIDE - 1), 0, 0 };
    rect.width = rng_int(random, 1, SIDE - rect.x);
    rect.height = rng_int(random, 1, SIDE - rect.y);
    climg_image *part = NULL;
    CHECK_OK(climg_image_roi(image, rect, &part));
    return part;
}

static void make_calls(rng *random, const climg_image *src, const climg_image *dst, int calls)
{
    for (int frame = 0; frame < calls / CALLS_IN_A_FRAME; frame++) {
        climg_image *from = random_part(random, src), *to = random_part(random, dst);
        const int side = rng_int(random, 1, SIDE);
        process_frame(from, to, side, rng_real(random, -360, 360));
        climg_image_release(from);
        climg_image_release(to);
        if (frame % 50 == 49)
            CHECK_OK(climg_finish(context));
    }
}

static void a_hundred_thousand_calls_leave_memory_flat(void)
{
    rng random = rng_named("endurance");
    climg_image *src = stored_image(SIDE, SIDE, CLIMG_RGB),
                *dst = stored_image(SIDE, SIDE, CLIMG_GRAY);
    make_calls(&random, src, dst, WARM_UP_CALLS);
    const climg_counters warm = test_counters(context);
    const double warm_megabytes = resident_megabytes();

    make_calls(&random, src, dst, CALLS);
    const climg_counters end = test_counters(context);
    const double growth = resident_megabytes() - warm_megabytes;
    printf("  %d builds in all; memory grew by %.2f MB once warm\n", (int)end.builds, growth);
    CHECK(end.launches - warm.launches >= CALLS / 2);
    CHECK_INT(end.builds, warm.builds);
    CHECK_INT(end.allocations, warm.allocations);
    CHECK_INT(end.scratch_bytes, warm.scratch_bytes);
    CHECK(growth < 2); /* 20 bytes for each call */
    climg_image_release(src);
    climg_image_release(dst);
}

typedef struct cost {
    double megabytes;
    uint64_t launches, scratch_bytes;
} cost;

static cost cost_of_a_frame(int side)
{
    CHECK_OK(climg_context_trim(context));
    const double megabytes = resident_megabytes();
    const uint64_t launches = test_counters(context).launches;
    climg_image *src = stored_image(side, side, CLIMG_RGB),
                *dst = stored_image(side, side, CLIMG_GRAY);
    process_frame(src, dst, side * 3 / 4, 30);
    CHECK_OK(climg_finish(context));
    const climg_counters counters = test_counters(context);
    const cost total = { resident_megabytes() - megabytes, counters.launches - launches,
                         counters.scratch_bytes };
    climg_image_release(src);
    climg_image_release(dst);
    return total;
}

static void ten_times_the_pixels_take_ten_times_the_memory(void)
{
    enum { SMALL = 1200, LARGE = 3795 };
    cost_of_a_frame(LARGE); /* so that the driver's compiler has done all its work */
    const cost small = cost_of_a_frame(SMALL), large = cost_of_a_frame(LARGE);
    printf("  %.1f MB, then %.1f MB\n", small.megabytes, large.megabytes);
    CHECK_INT(large.launches, small.launches);
    CHECK(small.scratch_bytes > 0 && large.scratch_bytes <= 12 * small.scratch_bytes);

    /* The two images have 4 bytes for each pixel, and the scratch image has less than 1. */
    CHECK(large.megabytes <= 10 * 5 * (SMALL * SMALL / 1e6));
}

/* Freed memory must be reused at once for the measurements to mean anything. */
__attribute__((visibility("default"))) const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return "quarantine_size_mb=0:poison_heap=0";
}

int main(void)
{
    context = test_context(CLIMG_SKELETON_DEFAULT);
    RUN(a_hundred_thousand_calls_leave_memory_flat);
    RUN(ten_times_the_pixels_take_ten_times_the_memory);
    climg_context_release(context);
    return 0;
}

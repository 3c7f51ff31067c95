/* Wrapped host memory, on drivers that share the first page they are given and then do otherwise.
   A real device that shares nothing takes the copy throughout, and must be as right. */
#include "runtime/device.h"
#include "runtime/mock/mock.h"
#include "support/fixture.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { WIDTH = 100, HEIGHT = 50, BYTES = WIDTH * HEIGHT };

static climg_context *context;
static int shares;

static climg_image *wrap(climg_desc desc, void *pixels, size_t step)
{
    climg_image *image = NULL;
    CHECK_OK(climg_image_wrap_host(context, desc, pixels, step, BYTES, NULL, NULL, &image));
    return fixture_keep(image);
}

static climg_desc gray(int width)
{
    return desc_of(width, HEIGHT, CLIMG_GRAY, CLIMG_U8);
}

static void check_inverted(const unsigned char *output, const unsigned char *input, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        CHECK_INT(output[i], 255 - input[i]);
}

static void each_frame_is_seen_and_each_result_arrives(void)
{
    static unsigned char input[BYTES], output[BYTES];
    rng random = rng_named("frames");
    climg_image *src = wrap(gray(WIDTH), input, 0), *dst = wrap(gray(WIDTH), output, 0);
    for (int frame = 0; frame < 3; frame++) {
        rng_bytes(&random, input, BYTES);
        CHECK_OK(climg_invert(src, dst));
        CHECK_OK(climg_finish(context));
        check_inverted(output, input, BYTES);
    }
}

/* The caller writes to the bytes between dst's rows while the kernel runs, and after it. */
static void bytes_between_rows_stay_the_callers(void)
{
    enum { PART = 30 };
    static unsigned char memory[HEIGHT][WIDTH];
    climg_image *left = wrap(gray(PART), memory, WIDTH);
    climg_image *middle = wrap(gray(PART), &memory[0][PART], WIDTH);
    for (int frame = 1; frame <= 3; frame++) {
        memset(memory, frame, sizeof memory);
        CHECK_OK(climg_invert(left, middle));
        for (int y = 0; y < HEIGHT; y++)
            memory[y][WIDTH - 1] = 99;
        CHECK_OK(climg_finish(context));
        for (int y = 0; y < HEIGHT; y++) {
            CHECK_INT(memory[y][0], frame);
            check_inverted(&memory[y][PART], memory[y], PART);
            CHECK_INT(memory[y][WIDTH - 1], 99);
        }
    }
}

static void a_source_may_be_read_only_and_a_result_pinned(void)
{
    unsigned char *input =
        mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(input != MAP_FAILED);
    memset(input, 7, BYTES);
    CHECK_INT(mprotect(input, BYTES, PROT_READ), 0);
    climg_pinned *pinned = NULL;
    CHECK_OK(climg_pinned_create(context, BYTES, &pinned));
    CHECK_OK(
        climg_invert(wrap(gray(WIDTH), input, 0), wrap(gray(WIDTH), climg_pinned_data(pinned), 0)));
    fixture_release_images();
    check_inverted(climg_pinned_data(pinned), input, BYTES);
    climg_pinned_release(pinned);
    CHECK_INT(munmap(input, BYTES), 0);
}

static void count_release(void *count)
{
    atomic_fetch_add((atomic_int *)count, 1);
}

static void planes_may_fare_differently(void)
{
    static unsigned char input[3][BYTES], planes[3][BYTES];
    const climg_host_plane blocks[] = { { planes[0], 0, 0, BYTES },
                                        { planes[1], 0, 0, BYTES },
                                        { planes[2], 0, 0, BYTES } };
    const climg_desc desc = desc_of(WIDTH, HEIGHT, CLIMG_RGB_PLANAR, CLIMG_U8);
    climg_image *image = NULL;
    atomic_int releases = 0;
    rng random = rng_named("planes");
    rng_bytes(&random, input, sizeof input);
    memset(planes, 0, sizeof planes);
    mock.wraps_spared = 1;
    CHECK_OK(climg_image_wrap_host_planes(context, desc, blocks, count_release, &releases, &image));
    CHECK_OK(climg_upload(image, input, 0, sizeof input));
    CHECK_BYTES(planes, input, sizeof input);
    CHECK_INT(releases, 0);
    climg_image_release(image);
    CHECK_OK(climg_finish(context));
    CHECK_INT(releases, 1);
}

static void shared_memory_is_not_copied(void)
{
    static unsigned char memory[BYTES];
    const uint64_t allocations = test_counters(context).allocations;
    wrap(gray(WIDTH), memory, 0);
    CHECK_INT(test_counters(context).allocations - allocations, !shares);

    mock.maps = mock.transfers = 0;
    each_frame_is_seen_and_each_result_arrives();
    if (shares && mock.moves_addresses)
        CHECK_INT(mock.maps, device_is_rusticl(&context->info) ? 0 : 3);
    else if (device_is_pocl(&context->info))
        CHECK_INT(mock.maps + mock.transfers, 0);
}

static void run_on_each_driver(bool moves_addresses, const mock_device *pose)
{
    mock = (mock_driver){ .pose = pose, .moves_addresses = moves_addresses };
    context = mock_context(CLIMG_SKELETON_DEFAULT);
    CHECK_OK(climg_context_shares_host_memory(context, &shares));
    RUN(shared_memory_is_not_copied);
    for (mock.wrap = WRAP_COPIES; mock.wrap <= WRAP_REFUSES_LATE; mock.wrap++) {
        RUN(each_frame_is_seen_and_each_result_arrives);
        RUN(bytes_between_rows_stay_the_callers);
        RUN(a_source_may_be_read_only_and_a_result_pinned);
        RUN(planes_may_fare_differently);
        fixture_release_images();
    }
    mock.wrap = WRAP_AS_THE_DEVICE_DOES;
    if (!moves_addresses)
        RUN(a_source_may_be_read_only_and_a_result_pinned);
    fixture_release_images();
    climg_context_release(context);
}

static void a_driver_may_share_nothing(void)
{
    for (mock_wrap kind = WRAP_COPIES; kind <= WRAP_REFUSES_LATE; kind++) {
        mock = (mock_driver){ .wrap = kind };
        context = mock_context(CLIMG_SKELETON_DEFAULT);
        CHECK_OK(climg_context_shares_host_memory(context, &shares));
        CHECK_INT(shares, 0);
        each_frame_is_seen_and_each_result_arrives();
        fixture_release_images();
        climg_context_release(context);
    }
}

int main(void)
{
    /* The mock alters the probe's source, which the disk cache would not see. */
    setenv("CLIMG_CACHE", "off", 1);
    unsetenv("CLIMG_ZERO_COPY");
    run_on_each_driver(false, NULL);
    run_on_each_driver(true, NULL);
    run_on_each_driver(true, &(mock_device){ .platform = "rusticl" });
    RUN(a_driver_may_share_nothing);
    return 0;
}

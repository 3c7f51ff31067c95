/* Images in the caller's host memory, both in place and through a copy on the device. */
#include "client.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static climg_context *context;

static void count_release(void *user)
{
    atomic_fetch_add((atomic_int *)user, 1);
}

static climg_image *wrap_row(unsigned char *pixels, int width, atomic_int *releases)
{
    climg_image *image = NULL;
    CHECK_OK(climg_image_wrap_host(context, (climg_desc){ width, 1, CLIMG_GRAY, CLIMG_U8, 1 },
                                   pixels, 0, (size_t)width, releases ? count_release : NULL,
                                   releases, &image));
    return image;
}

static climg_image *wrap_placed(const placement *place, void *block)
{
    climg_host_plane planes[CLIMG_MAX_PLANES];
    climg_image *image = NULL;
    placement_host_planes(place, block, planes);
    CHECK_OK(climg_image_wrap_host_planes(context, place->desc, planes, NULL, NULL, &image));
    return image;
}

static void check_frames(rng *random, climg_desc desc)
{
    const placement from = placement_packed(desc);
    const placement to = placement_random(random, desc, climg_type_size(desc.type));
    unsigned char *input = placement_noise(random, &from), *output = placement_noise(random, &to);
    unsigned char *expected = memcpy(zeroed(to.bytes), output, to.bytes);
    climg_image *src = NULL, *dst = wrap_placed(&to, output);
    CHECK_OK(climg_image_wrap_host(context, desc, input, 0, from.bytes, NULL, NULL, &src));
    for (int frame = 0; frame < 3; frame++) {
        rng_bytes(random, input, from.bytes);
        CHECK_OK(frame ? climg_copy(src, dst) : climg_upload(dst, input, 0, from.bytes));
        if (frame)
            CHECK_OK(climg_finish(context));
        placement_copy(&from, input, &to, expected);
        CHECK_BYTES(output, expected, to.bytes);
    }
    climg_image_release(src);
    climg_image_release(dst);
    free(input);
    free(output);
    free(expected);
}

static void each_side_sees_the_others_writes(void)
{
    rng random = rng_named("host memory");
    for (int i = 0; i < 10; i++) {
        check_frames(&random, (climg_desc){ 37, 5, CLIMG_RGB, CLIMG_U8, 2 });
        check_frames(&random, (climg_desc){ 19, 3, CLIMG_RGB_PLANAR, CLIMG_F32, 2 });
        check_frames(&random, (climg_desc){ 38, 6, CLIMG_NV12, CLIMG_U8, 1 });
    }
}

static void overlapping_wraps_are_aliases(void)
{
    enum { WIDTH = 5000 };
    static unsigned char memory[2 * WIDTH + 1], expected[sizeof memory];
    rng random = rng_named("host aliases");
    rng_bytes(&random, memory, sizeof memory);
    memcpy(expected, memory, sizeof memory);
    memcpy(expected + 1, memory, WIDTH);
    climg_image *src = wrap_row(memory, WIDTH, NULL), *shifted = wrap_row(memory + 1, WIDTH, NULL);
    climg_image *apart = wrap_row(memory + WIDTH + 1, WIDTH, NULL), *chain = NULL;
    CHECK_OK(climg_copy(src, shifted));
    CHECK_OK(climg_finish(context));
    CHECK_BYTES(memory, expected, sizeof memory);
    CHECK_INT(read_after_write(src, shifted), CLIMG_ERROR_STALE);
    CHECK_OK(read_after_write(shifted, apart));

    CHECK_OK(climg_image_virtual_desc(context, climg_image_desc(src), &chain));
    CHECK_OK(climg_invert(src, chain));
    CHECK_OK(climg_download(apart, memory, 0, WIDTH));
    CHECK_ERROR(climg_copy(chain, apart), CLIMG_ERROR_STALE, "");
    climg_image_release(chain);
    climg_image_release(src);
    climg_image_release(shifted);
    climg_image_release(apart);
}

static void a_transfer_may_start_at_the_page_of_a_wrap(void)
{
    static _Alignas(4096) unsigned char page[4096];
    climg_image *image = wrap_row(page + 100, 3, NULL);
    memset(page, 7, 3);
    CHECK_OK(climg_upload(image, page, 0, 3));
    CHECK_BYTES(page + 100, "\7\7\7", 3);
    memset(page + 100, 5, 3);
    CHECK_OK(climg_download(image, page, 0, 3));
    CHECK_BYTES(page, "\5\5\5", 3);
    climg_image_release(image);
}

static void a_transfer_may_overlap_the_memory_that_it_wraps(void)
{
    enum { WIDTH = 50, HEIGHT = 4, STEP = 60, BYTES = STEP * HEIGHT };
    const climg_desc desc = { WIDTH, HEIGHT, CLIMG_GRAY, CLIMG_U8, 1 };
    unsigned char memory[BYTES + STEP], before[sizeof memory];
    rng random = rng_named("overlapping transfers");
    for (int uploads = 0; uploads < 2; uploads++) {
        climg_image *image = NULL;
        rng_bytes(&random, memory, sizeof memory);
        memcpy(before, memory, sizeof memory);
        CHECK_OK(climg_image_wrap_host(context, desc, uploads ? memory + STEP : memory, STEP, BYTES,
                                       NULL, NULL, &image));
        CHECK_OK(uploads ? climg_upload(image, memory, STEP, BYTES)
                         : climg_download(image, memory + STEP, STEP, BYTES));
        for (size_t row = 0; row < BYTES; row += STEP)
            CHECK_BYTES(memory + STEP + row, before + row, WIDTH);
        climg_image_release(image);
    }
}

static void memory_is_given_back_once_nothing_uses_it(void)
{
    unsigned char pixels[64] = { 0 };
    atomic_int releases = 0;
    climg_image *image = wrap_row(pixels, 64, &releases), *chain = NULL;
    CHECK_OK(climg_image_virtual_desc(context, climg_image_desc(image), &chain));
    CHECK_OK(climg_invert(image, image));
    CHECK_OK(climg_invert(image, chain));
    climg_image_release(image);
    CHECK_OK(climg_finish(context));
    CHECK_INT(releases, 0);
    climg_image_release(chain);
    CHECK_INT(releases, 1);

    int shares = 0;
    CHECK_OK(climg_context_shares_host_memory(context, &shares));
    image = wrap_row(pixels, 64, &releases);
    cl_event gate = shares ? client_close_gate(context) : NULL;
    CHECK_OK(climg_invert(image, image));
    climg_image_release(image);
    CHECK_INT(releases, shares ? 1 : 2);
    if (gate)
        client_open_gate(gate);
    CHECK_OK(climg_finish(context));
    CHECK_INT(releases, 2);
    CHECK_INT(pixels[63], 0);
}

static void a_frame_loop_may_wrap_every_frame(void)
{
    enum { FRAMES = 2001 };
    unsigned char pixels[64] = { 0 };
    atomic_int releases = 0;
    for (int i = 1; i <= FRAMES; i++) {
        /* The last has no callback, so its release waits. */
        climg_image *image = wrap_row(pixels, 64, i < FRAMES ? &releases : NULL);
        CHECK_OK(climg_invert(image, image));
        climg_image_release(image);
    }
    CHECK_INT(pixels[63], 255);
    CHECK_OK(climg_finish(context));
    CHECK_INT(releases, FRAMES - 1);
}

static void bad_memory_is_refused_and_never_released(void)
{
    uint16_t pixels[9];
    atomic_int releases = 0;
    climg_image *image = NULL;
    const climg_desc desc = { 4, 2, CLIMG_GRAY, CLIMG_U16, 1 };
    CHECK_ERROR(
        climg_image_wrap_host(context, desc, pixels, 0, 15, count_release, &releases, &image),
        CLIMG_ERROR_ARGUMENT, "needs 16");
    CHECK_ERROR(
        climg_image_wrap_host(context, desc, pixels, 9, 18, count_release, &releases, &image),
        CLIMG_ERROR_ARGUMENT, "multiple");
    CHECK_ERROR(climg_image_wrap_host(context, desc, (char *)pixels + 1, 0, 16, count_release,
                                      &releases, &image),
                CLIMG_ERROR_ARGUMENT, "not aligned");
    CHECK_INT(releases, 0);
}

/* Packed 64x64 RGB is three pages of 4096 bytes, here between two that cannot be touched. */
static void no_operation_strays_past_the_ends(void)
{
    const climg_desc desc = { 64, 64, CLIMG_RGB, CLIMG_U8, 1 };
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), bytes = climg_desc_bytes(desc);
    const size_t open = (bytes + page - 1) / page * page;
    unsigned char *block =
        mmap(NULL, open + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(block != MAP_FAILED && mprotect(block + page, open, PROT_READ | PROT_WRITE) == 0);
    unsigned char *pixels = memset(block + page + open - bytes, 55, bytes);

    climg_image *edge = NULL, *same = NULL, *larger = NULL, *gray = NULL;
    CHECK_OK(climg_image_wrap_host(context, desc, pixels, 0, bytes, NULL, NULL, &edge));
    CHECK_OK(climg_image_create_desc(context, desc, &same));
    CHECK_OK(climg_image_create(context, 99, 99, CLIMG_RGB, CLIMG_U8, &larger));
    CHECK_OK(climg_image_create(context, 64, 64, CLIMG_GRAY, CLIMG_U8, &gray));
    CHECK_OK(climg_convert_color(edge, gray, NULL));
    CHECK_OK(climg_rotate(edge, larger, 30, NULL));
    CHECK_OK(climg_resize(edge, larger, NULL));
    CHECK_OK(climg_resize(larger, edge, NULL));
    CHECK_OK(climg_copy(edge, same));
    CHECK_OK(climg_invert(same, edge));
    climg_image_release(edge);
    for (size_t i = 0; i < bytes; i++)
        CHECK_INT(pixels[i], 200);
    CHECK_INT(munmap(block, open + 2 * page), 0);
    climg_image_release(same);
    climg_image_release(larger);
    climg_image_release(gray);
}

static void pocl_needs_no_copy(void)
{
    climg_device_info info = CLIMG_INIT(climg_device_info);
    int shares = -1;
    CHECK_OK(climg_context_device(context, &info));
    CHECK_OK(climg_context_shares_host_memory(context, &shares));
    if (getenv("CLIMG_ZERO_COPY"))
        CHECK_INT(shares, 0);
    else if (strstr(info.platform, "Portable Computing Language"))
        CHECK_INT(shares, 1);

    unsigned char pixel = 0;
    const uint64_t allocations = test_counters(context).allocations;
    climg_image_release(wrap_row(&pixel, 1, NULL));
    CHECK_INT(test_counters(context).allocations - allocations, !shares);
}

static void run_all(void)
{
    context = test_context(CLIMG_SKELETON_DEFAULT);
    RUN(pocl_needs_no_copy);
    RUN(each_side_sees_the_others_writes);
    RUN(overlapping_wraps_are_aliases);
    RUN(a_transfer_may_start_at_the_page_of_a_wrap);
    RUN(a_transfer_may_overlap_the_memory_that_it_wraps);
    RUN(memory_is_given_back_once_nothing_uses_it);
    RUN(a_frame_loop_may_wrap_every_frame);
    RUN(bad_memory_is_refused_and_never_released);
    RUN(no_operation_strays_past_the_ends);
    climg_context_release(context);
}

int main(void)
{
    unsetenv("CLIMG_ZERO_COPY");
    run_all();
    context = test_context(CLIMG_SKELETON_GPU);
    RUN(no_operation_strays_past_the_ends);
    climg_context_release(context);

    setenv("CLIMG_ZERO_COPY", "0", 1);
    run_all();
    return 0;
}

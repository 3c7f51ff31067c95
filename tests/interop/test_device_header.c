/* <climg/device.cl>, through the kernels in device_header.cl. */
#include "client.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static climg_context *context;
static char source[8192];

static climg_kernel *new_kernel(const char *name)
{
    climg_kernel *kernel = NULL;
    CHECK_OK(climg_kernel_create(context, source, name, NULL, &kernel));
    return kernel;
}

/* Row i holds case i: every pair of alignments, at each of a run of lengths. */
enum { ROW = 1024, LENGTHS = 12, CASES = 16 * 16 * LENGTHS };

static void check_copy_and_fill(climg_kernel *kernel, size_t group_size, int split, int pattern)
{
    const climg_desc desc = { ROW, CASES, CLIMG_GRAY, CLIMG_U8, 1 };
    const placement packed = placement_packed(desc);
    rng random = rng_named("groups");
    random.state += group_size + (uint64_t)pattern;
    unsigned char *input = NULL, *expected = NULL;
    climg_image *src = noise_image(context, &random, desc, &input);
    climg_image *dst = noise_image(context, &random, desc, &expected);

    static cl_int cases[CASES][4];
    for (int i = 0; i < CASES; i++) {
        const int from = i % 16, to = i / 16 % 16, kind = i / 256;
        const int length =
            kind < 9 ? rng_int(&random, kind * 8, kind * 8 + 7) : rng_int(&random, 72, 990);
        memcpy(cases[i], (cl_int[4]){ from, to, length, 0 }, sizeof cases[i]);
        const size_t row = (size_t)i * ROW;
        for (int j = 0; j < length; j++)
            expected[row + (size_t)(to + j)] =
                input[row + (size_t)(from + (pattern ? j % pattern : j))];
        expected[row + ROW - 1] = 1;
    }
    cl_mem table = client_buffer(context, CL_MEM_COPY_HOST_PTR, sizeof cases, cases);
    const climg_arg args[] = { climg_arg_in(src), climg_arg_out(dst),
                               climg_arg_bytes(&table, sizeof(cl_mem)), climg_arg_int(split),
                               climg_arg_int(pattern) };
    const climg_grid grid = { .items = { group_size * CASES }, .group = { group_size } };
    CHECK_OK(climg_kernel_launch(kernel, grid, args, COUNT_OF(args)));
    check_placed_pixels(dst, &packed, expected);
    CHECK_CL(clReleaseMemObject(table));
    climg_image_release(src);
    climg_image_release(dst);
    free(input);
    free(expected);
}

static void copy_and_fill_suit_any_length_alignment_and_group(void)
{
    const int patterns[] = { 0, 1, 3, 4, 6, 12, 16 }; /* 0 copies */
    climg_kernel *kernel = new_kernel("copy_or_fill");
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        check_copy_and_fill(kernel, 1, 32, patterns[i]);
        check_copy_and_fill(kernel, 21, 16, patterns[i]);
        check_copy_and_fill(kernel, 21, 2, patterns[i]);
        check_copy_and_fill(kernel, 32, 32, patterns[i]);
    }
    climg_kernel_release(kernel);
}

static void copy_pixels(climg_kernel *kernel, const climg_image *src, climg_image *dst)
{
    const climg_arg args[] = { climg_arg_in(src), climg_arg_out(dst) };
    climg_grid grid = climg_grid_of(dst);
    /* Too many work-items, and one shape of group whatever the image. */
    grid.items[1]++;
    grid.items[2]++;
    CHECK_OK(climg_kernel_launch(kernel, grid, args, COUNT_OF(args)));
}

/* Clears a high bit of each exponent, since a NaN need not keep its payload. */
static void drop_nans(climg_desc desc, unsigned char *pixels, size_t bytes)
{
    const size_t size = climg_type_size(desc.type);
    for (size_t i = size - 1; desc.type >= CLIMG_F16 && i < bytes; i += size)
        pixels[i] = (pixels[i] & 0xbf) | 0x20;
}

static void check_roi_copy(climg_kernel *kernel, rng *random)
{
    climg_desc desc = random_desc(random, 40);
    /* At an odd width these have a byte that belongs to no pixel. */
    if (desc.layout == CLIMG_YUYV || desc.layout == CLIMG_UYVY)
        desc.width += desc.width % 2;
    const placement packed = placement_packed(desc);
    const climg_rect rect = random_rect(random, desc);
    const placement part = placement_part(&packed, rect, 0, desc.count);
    unsigned char *input = NULL, *expected = NULL;
    climg_image *src = noise_image(context, random, desc, &input), *src_roi = NULL;
    climg_image *dst = noise_image(context, random, desc, &expected), *dst_roi = NULL;
    drop_nans(desc, input, packed.bytes);
    CHECK_OK(climg_upload(src, input, 0, packed.bytes));
    CHECK_OK(climg_image_roi(src, rect, &src_roi));
    CHECK_OK(climg_image_roi(dst, rect, &dst_roi));

    copy_pixels(kernel, src_roi, dst_roi);
    placement_copy(&part, input, &part, expected);
    check_placed_pixels(dst, &packed, expected);
    climg_image_release(src);
    climg_image_release(dst);
    climg_image_release(src_roi);
    climg_image_release(dst_roi);
    free(input);
    free(expected);
}

static void the_accessor_covers_every_layout_and_type(void)
{
    rng random = rng_named("accessor");
    climg_kernel *kernel = new_kernel("copy_pixels");
    for (int i = 0; i < 300; i++)
        check_roi_copy(kernel, &random);
    climg_kernel_release(kernel);
}

static void check_read(climg_kernel *kernel, climg_image *src, const float *expected)
{
    float actual[4];
    climg_image *dst = NULL, *last = NULL;
    CHECK_OK(climg_image_create(context, 4, 2, CLIMG_RGBX, CLIMG_F32, &dst));
    CHECK_OK(climg_image_roi(dst, (climg_rect){ 3, 1, 1, 1 }, &last));
    copy_pixels(kernel, src, dst);
    CHECK_OK(climg_download(last, actual, 0, sizeof actual));
    CHECK_BYTES(actual, expected, sizeof actual);
    climg_image_release(src);
    climg_image_release(dst);
    climg_image_release(last);
}

static climg_image *stored(climg_desc desc, const void *pixels)
{
    climg_image *image = NULL;
    CHECK_OK(climg_image_create_desc(context, desc, &image));
    CHECK_OK(climg_upload(image, pixels, 0, climg_desc_bytes(desc)));
    return image;
}

/* Reads (3, 1), which for the smaller images is past the edge. */
static void reads_give_channels_in_their_own_order_and_units(void)
{
    const unsigned char ramp[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };
    const struct {
        climg_desc desc;
        float pixel[4];
    } cases[] = { { { 2, 1, CLIMG_BGR, CLIMG_U8, 1 }, { 3, 4, 5, 0 } },
                  { { 2, 2, CLIMG_RGB_PLANAR, CLIMG_U8, 1 }, { 3, 7, 11, 0 } },
                  { { 4, 2, CLIMG_NV12, CLIMG_U8, 1 }, { 7, 10, 11, 0 } },
                  { { 4, 2, CLIMG_I420, CLIMG_U8, 1 }, { 7, 9, 11, 0 } },
                  { { 4, 2, CLIMG_YUYV, CLIMG_U8, 1 }, { 14, 13, 15, 0 } },
                  { { 3, 2, CLIMG_UYVY, CLIMG_U8, 1 }, { 13, 12, 14, 0 } },
                  { { 3, 2, CLIMG_NV21, CLIMG_U8, 1 }, { 5, 9, 8, 0 } },
                  { { 3, 2, CLIMG_I422, CLIMG_U8, 1 }, { 5, 9, 13, 0 } },
                  { { 2, 2, CLIMG_I444, CLIMG_U8, 1 }, { 3, 7, 11, 0 } },
                  { { 2, 2, CLIMG_P010, CLIMG_U16, 1 }, { 0x706, 0x908, 0xb0a, 0 } },
                  { { 2, 2, CLIMG_RG, CLIMG_U8, 1 }, { 6, 7, 0, 0 } },
                  { { 2, 2, CLIMG_RAW10, CLIMG_U16, 1 }, { 6 * 4 + 2, 0, 0, 0 } } };
    climg_kernel *kernel = new_kernel("copy_pixels");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_read(kernel, stored(cases[i].desc, ramp), cases[i].pixel);

    const float rounded[][4] = { { 0, 2, 255, 0 },
                                 { 0, 2, 300, 0 },
                                 { -3, 2, 300, 0 },
                                 { -3, 2.5F, 300, 0 },
                                 { -3, 2.5F, 300, 0 } };
    for (climg_type type = CLIMG_U8; type <= CLIMG_F32; type++) {
        climg_image *constant = NULL;
        CHECK_OK(climg_image_constant(context, 4, 2, CLIMG_RGB, type,
                                      (climg_scalar){ { -3, 2.5, 300, 9 } }, &constant));
        check_read(kernel, constant, rounded[type - CLIMG_U8]);
    }
    climg_kernel_release(kernel);
}

static void writes_round_to_even_and_saturate(void)
{
    const float values[] = { 0.5F, 1.5F, 2.5F, -1, 1e9F, NAN };
    const unsigned char expected[] = { 0, 2, 2, 0, 255, 0 };
    const climg_desc desc = { 6, 1, CLIMG_GRAY, CLIMG_U8, 1 };
    const placement packed = placement_packed(desc);
    climg_kernel *kernel = new_kernel("copy_pixels");
    climg_image *src = stored((climg_desc){ 6, 1, CLIMG_GRAY, CLIMG_F32, 1 }, values);
    climg_image *dst = stored(desc, "stale");
    copy_pixels(kernel, src, dst);
    check_placed_pixels(dst, &packed, expected);
    climg_image_release(src);
    climg_image_release(dst);
    climg_kernel_release(kernel);
}

static void check_copy(const char *name, climg_image *src, climg_desc desc, const void *expected)
{
    const placement packed = placement_packed(desc);
    climg_kernel *kernel = new_kernel(name);
    climg_image *dst = stored(desc, (const int32_t[3]){ 0 });
    copy_pixels(kernel, src, dst);
    check_placed_pixels(dst, &packed, expected);
    climg_image_release(src);
    climg_image_release(dst);
    climg_kernel_release(kernel);
}

static void whole_numbers_keep_the_bits_of_s32(void)
{
    const int32_t wide[] = { 16777217, INT32_MIN, 7 }, rounded[] = { 16777216, INT32_MIN, 7 };
    const climg_desc desc = { 1, 1, CLIMG_RGB, CLIMG_S32, 1 };
    climg_image *constant = NULL;
    CHECK_OK(climg_image_constant_desc(context, desc, climg_rgb(16777217, -3e9, 7), &constant));
    check_copy("copy_integers", constant, desc, wide);
    check_copy("copy_integers", stored(desc, wide), desc, wide);
    check_copy("copy_integers", stored(desc, wide), (climg_desc){ 1, 1, CLIMG_RGB, CLIMG_U8, 1 },
               (const uint8_t[]){ 255, 0, 7 });
    check_copy("copy_pixels", stored(desc, wide), desc, rounded);
}

static void the_header_serves_programs_built_without_climg(void)
{
    const char *text = source;
    cl_program program = clCreateProgramWithSource(climg_context_cl(context), 1, &text, NULL, NULL);
    CHECK_INT(chdir(SOURCE_DIR), 0);
    CHECK_CL(clBuildProgram(program, 0, NULL, "-I cl", NULL, NULL));
    CHECK_CL(clReleaseProgram(program));
}

int main(void)
{
    FILE *file = fopen(SOURCE_DIR "/tests/interop/device_header.cl", "rb");
    CHECK(file && fread(source, 1, sizeof source - 1, file) > 0 && fclose(file) == 0);
    context = test_context(CLIMG_SKELETON_DEFAULT);
    RUN(copy_and_fill_suit_any_length_alignment_and_group);
    RUN(the_accessor_covers_every_layout_and_type);
    RUN(reads_give_channels_in_their_own_order_and_units);
    RUN(writes_round_to_even_and_saturate);
    RUN(whole_numbers_keep_the_bits_of_s32);
    RUN(the_header_serves_programs_built_without_climg);
    climg_context_release(context);
    return 0;
}

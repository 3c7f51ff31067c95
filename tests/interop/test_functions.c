/* The caller's per-pixel functions, as stages. */
#include "client.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* These two use the same names as each other, as climg's kernels and as OpenCL's built-ins. */
static const char scale_source[] =
    "#define CHANNELS 2\n"
    "#undef FLT_MAX\n"
    "#define min(a, b) ((a) + (b)) // not a minimum: float4 f(\n"
    "typedef struct geometry { float gain; } position;\n"
    "enum plane { WHITE = 0, STAGE = (WHITE + 1) };\n"
    "__constant float x = 0.0f, table[CHANNELS] = { 1.0f, M_PI_F };\n"
    "float reciprocal(position p) { return min(p.gain, x); }\n"
    "float4 f(float4 pixel, const float *args)\n"
    "{\n"
    "    const position p = { args[WHITE] * table[0] };\n"
    "    return (float4)(pixel.x, pixel.yzw) * reciprocal(p) + args[STAGE];\n"
    "}\n";

static const char swap_source[] =
    "#define CHANNELS zyxw\n"
    "typedef float4 position;\n"
    "enum { WHITE = 255 };\n"
    "static inline position reciprocal(position p) { return min(p.CHANNELS, FLT_MAX); }\n"
    "float4 f(float4 pixel) { return WHITE - reciprocal(pixel); }\n";

static climg_context *context;

static climg_function *new_function(const char *source, int arg_count)
{
    climg_function *function = NULL;
    CHECK_OK(climg_function_create(context, source, "f", arg_count, NULL, &function));
    return function;
}

static double scaled(double value, const float *args)
{
    return fmin(fmax(rint(value * args[0] + args[1]), 0), 255);
}

static void check_chain(const float *first, const float *last)
{
    const climg_desc desc = { 37, 5, CLIMG_RGB, CLIMG_U8, 2 };
    const placement packed = placement_packed(desc);
    rng random = rng_named("functions");
    unsigned char *input = NULL, *expected = NULL;
    climg_image *src = noise_image(context, &random, desc, &input), *link = NULL;
    climg_image *dst = noise_image(context, &random, desc, &expected);
    climg_function *scale = new_function(scale_source, 2), *swap = new_function(swap_source, 0);
    CHECK_OK(climg_image_virtual_desc(context, desc, &link));

    const uint64_t launches = test_counters(context).launches;
    CHECK_OK(climg_apply_function(src, link, scale, first, 2));
    CHECK_OK(climg_apply_function(link, link, swap, NULL, 0));
    climg_function_release(swap);
    CHECK_OK(climg_invert(link, link));
    CHECK_OK(climg_apply_function(link, dst, scale, last, 2));
    CHECK_INT(test_counters(context).launches - launches, 1);

    for (size_t i = 0; i < packed.bytes; i++)
        expected[i] = (unsigned char)scaled(scaled(input[i - i % 3 + 2 - i % 3], first), last);
    check_placed_pixels(dst, &packed, expected);
    climg_function_release(scale);
    climg_image_release(src);
    climg_image_release(link);
    climg_image_release(dst);
    free(input);
    free(expected);
}

static void functions_fuse_and_new_args_compile_nothing(void)
{
    check_chain((float[]){ 1.5F, -20 }, (float[]){ 0.5F, 3 });
    const uint64_t builds = test_counters(context).builds;
    check_chain((float[]){ -0.25F, 99 }, (float[]){ 4, -100 });
    CHECK_INT(test_counters(context).builds, builds);
}

static void a_function_may_change_format_after_a_resize(void)
{
    const unsigned char input[] = { 0, 100 };
    const float expected[] = { 0, 25, 75, 100, 0.5F, 13, 38, 50.5F, 7, 7, 7, 7 };
    float actual[COUNT_OF(expected)];
    climg_function *spread = new_function(
        "float4 f(float4 p) { return (float4)(p.x, p.x * 0.5f + 0.5f, p.y + p.w + 7, 9); }", 0);
    climg_image *src = NULL, *wide = NULL, *dst = NULL;
    CHECK_OK(climg_image_create(context, 2, 1, CLIMG_GRAY, CLIMG_U8, &src));
    CHECK_OK(climg_image_virtual(context, 4, 1, CLIMG_GRAY, CLIMG_U8, &wide));
    CHECK_OK(climg_image_create(context, 4, 1, CLIMG_RGB_PLANAR, CLIMG_F32, &dst));
    CHECK_OK(climg_upload(src, input, 0, sizeof input));
    CHECK_OK(climg_resize(src, wide, NULL));
    CHECK_OK(climg_apply_function(wide, dst, spread, NULL, 0));
    CHECK_OK(climg_download(dst, actual, 0, sizeof actual));
    CHECK_BYTES(actual, expected, sizeof actual);

    CHECK_ERROR(climg_apply_function(src, dst, spread, NULL, 0), CLIMG_ERROR_ARGUMENT, "same size");
    CHECK_ERROR(climg_apply_function(dst, dst, spread, actual, 1), CLIMG_ERROR_ARGUMENT,
                "arg_count is 1, and f was made with 0");
    CHECK_ERROR(climg_apply_function(dst, dst, NULL, NULL, 0), CLIMG_ERROR_ARGUMENT,
                "function is NULL");
    climg_function_release(spread);
    climg_image_release(src);
    climg_image_release(wide);
    climg_image_release(dst);
}

/* Each channel adds up one kind of name that a suffix could mislead. */
static const char tricky_source[] =
    "#ifndef TRICKY_H\n"
    "#define TRICKY_H\n"
    "#ifndef FLT_EPSILON\n"
    "#define FLT_EPSILON 1e-3f\n"
    "#endif\n"
    "#if !defined(M_PI_F)\n"
    "__constant float M_PI_F = 3;\n"
    "#endif\n"
    "#ifndef __OPENCL_VERSION__\n"
    "typedef unsigned uint;\n"
    "float fabs(float v) { return -1; }\n"
    "#endif\n"
    "__constant float before = FLT_MIN * 0x1p126f;\n"
    "#undef FLT_MIN\n"
    "#define FLT_MIN 2\n"
    "typedef struct __attribute__((aligned(8))) { float x, lo[2], gain; } members;\n"
    "__constant float x = 10, lo = 20, gain = 30, w = 40;\n"
    "#define PART(v, x) v.x\n"
    "#define MEMBER(of, name) (of)->name\n"
    "struct pair { float w; };\n"
    "struct pair pair_of(struct pair given) { given.w += w; return given; }\n"
    "#endif\n"
    "float4 f(float4 p)\n"
    "{\n"
    "    const members m = { .x = 1, .lo = { 2, 3 }, .gain = 4 }, *at = &m;\n"
    "    const struct pair one = { 1 };\n"
    "    return (float4)(FLT_EPSILON * 0x1p23f + before + FLT_MIN,\n"
    "                    (uint)(M_PI_F * 100) + fabs(-p.x),\n"
    "                    m.x + at->lo[1] + MEMBER(at, gain) + x + lo + gain + p.lo.y,\n"
    "                    PART(p, z) + pair_of(one).w);\n"
    "}\n";

static void a_function_means_what_it_would_in_a_kernel(void)
{
    const float input[] = { 1000, 2000, 3000, 4000 }, expected[] = { 4, 1314, 2068, 3041 };
    static const char kernel_source[] =
        "kernel void whole(CLIMG_IMAGE(image))\n"
        "{ climg_write(CLIMG_VIEW(image), 0, 0, f(climg_read(CLIMG_VIEW(image), 0, 0))); }";
    climg_function *function = new_function(tricky_source, 0);
    climg_kernel *kernel = NULL;
    climg_image *image = NULL;
    CHECK_OK(climg_kernel_create(context, kernel_source, "whole",
                                 CLIMG_WITH(climg_source_params, .prelude = tricky_source),
                                 &kernel));
    CHECK_OK(climg_image_create(context, 1, 1, CLIMG_RGBX, CLIMG_F32, &image));
    const climg_arg whole_image = climg_arg_out(image);
    for (int as_kernel = 0; as_kernel < 2; as_kernel++) {
        float actual[COUNT_OF(expected)];
        CHECK_OK(climg_upload(image, input, 0, sizeof input));
        CHECK_OK(as_kernel
                     ? climg_kernel_launch(kernel, (climg_grid){ { 1 }, { 1 } }, &whole_image, 1)
                     : climg_apply_function(image, image, function, NULL, 0));
        CHECK_OK(climg_download(image, actual, 0, sizeof actual));
        CHECK_BYTES(actual, expected, sizeof actual);
    }
    climg_image_release(image);
    climg_kernel_release(kernel);
    climg_function_release(function);
}

static climg_status try_create(const char *source, const char *name, int arg_count)
{
    climg_function *function = (climg_function *)context;
    const climg_status status =
        climg_function_create(context, source, name, arg_count,
                              CLIMG_WITH(climg_source_params, .file_name = "mine.cl"), &function);
    CHECK(function == NULL);
    return status;
}

static void bad_sources_are_refused_at_once(void)
{
    const char *identity = "float4 f(float4 p) { return p; }";
    CHECK_ERROR(try_create("float4 f(float4 p)\n{\n    return q;\n}", "f", 0), CLIMG_ERROR_BUILD,
                "mine.cl:3:");
    CHECK_ERROR(try_create(identity, "f", 1), CLIMG_ERROR_BUILD, "mine.cl:1:");
    CHECK_ERROR(try_create(identity, "g", 0), CLIMG_ERROR_ARGUMENT, "no function named \"g\"");
    CHECK_ERROR(try_create(identity, "f(); //", 0), CLIMG_ERROR_ARGUMENT, "no function named");
    CHECK_ERROR(try_create(identity, "f", 65), CLIMG_ERROR_ARGUMENT, "0 to 64");
    CHECK_ERROR(try_create("#include \"other.h\"", "f", 0), CLIMG_ERROR_ARGUMENT, "#include");
    CHECK_ERROR(try_create("#define MAKE(name) float name(void) { return 1; }\nMAKE(hidden)\n"
                           "float4 f(float4 p) { return p * hidden(); }",
                           "f", 0),
                CLIMG_ERROR_UNSUPPORTED, "cannot be made private");
}

int main(void)
{
    for (climg_skeleton skeleton = CLIMG_SKELETON_GPU; skeleton <= CLIMG_SKELETON_CPU; skeleton++) {
        context = test_context(skeleton);
        if (skeleton == CLIMG_SKELETON_GPU)
            RUN(bad_sources_are_refused_at_once);
        else
            RUN(a_function_means_what_it_would_in_a_kernel);
        RUN(functions_fuse_and_new_args_compile_nothing);
        RUN(a_function_may_change_format_after_a_resize);
        climg_context_release(context);
    }
    return 0;
}

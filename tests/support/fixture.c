#include "support/fixture.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static climg_context *contexts[CLIMG_SKELETON_CPU + 1];
static climg_image *kept[4096];
static size_t kept_count;
static int failures;

climg_context *fixture_context(climg_skeleton skeleton)
{
    if (!contexts[skeleton])
        contexts[skeleton] = test_context(skeleton);
    return contexts[skeleton];
}

const char *skeleton_name(climg_skeleton skeleton)
{
    return skeleton == CLIMG_SKELETON_GPU ? "gpu" : "cpu";
}

climg_skeleton skeleton_in_turn(size_t turn)
{
    return turn % 2 ? CLIMG_SKELETON_GPU : CLIMG_SKELETON_CPU;
}

bool skeleton_has_turn(const climg_context *context, size_t turn)
{
    return test_is_exhaustive() || context == contexts[skeleton_in_turn(turn)];
}

static void run_on(climg_skeleton skeleton, context_test test)
{
    fprintf(stderr, "  on the %s skeleton\n", skeleton_name(skeleton));
    test(fixture_context(skeleton));
    fixture_release_images();
}

void fixture_run(const char *name, context_test test, bool on_both)
{
    if (!test_begin(name))
        return;
    run_on(CLIMG_SKELETON_CPU, test);
    if (on_both && test_is_long())
        run_on(CLIMG_SKELETON_GPU, test);
}

void fixture_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("FAILED: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    failures++;
}

int fixture_finish(void)
{
    fixture_release_images();
    uint64_t builds = 0;
    for (size_t i = 0; i < COUNT_OF(contexts); i++) {
        if (!contexts[i])
            continue;
        CHECK_OK(climg_finish(contexts[i]));
        builds += test_counters(contexts[i]).builds;
        climg_context_release(contexts[i]);
        contexts[i] = NULL;
    }
    fprintf(stderr, "%d failures, %d kernels built\n", failures, (int)builds);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

climg_image *fixture_keep(climg_image *image)
{
    CHECK(kept_count < COUNT_OF(kept));
    return kept[kept_count++] = image;
}

void fixture_release_images(void)
{
    while (kept_count > 0)
        climg_image_release(kept[--kept_count]);
}

climg_desc desc_of(int width, int height, climg_layout layout, climg_type type)
{
    return (climg_desc){ width, height, layout, type, 1 };
}

climg_desc batch_of(int count, climg_desc desc)
{
    desc.count = count;
    return desc;
}

climg_image *new_stored(climg_context *context, climg_desc desc)
{
    climg_image *image;
    CHECK_OK(climg_image_create_desc(context, desc, &image));
    return fixture_keep(image);
}

climg_image *new_virtual(climg_context *context, climg_desc desc)
{
    climg_image *image;
    CHECK_OK(climg_image_virtual_desc(context, desc, &image));
    return fixture_keep(image);
}

climg_image *new_constant(climg_context *context, climg_desc desc, climg_scalar value)
{
    climg_image *image;
    CHECK_OK(climg_image_constant_desc(context, desc, value, &image));
    return fixture_keep(image);
}

climg_image *new_roi(const climg_image *parent, int x, int y, int width, int height)
{
    climg_image *image;
    CHECK_OK(climg_image_roi(parent, (climg_rect){ x, y, width, height }, &image));
    return fixture_keep(image);
}

climg_image *new_items(const climg_image *parent, int first, int count)
{
    climg_image *image;
    CHECK_OK(climg_image_items(parent, first, count, &image));
    return fixture_keep(image);
}

climg_image *stored_like(const climg_image *image)
{
    return new_stored(climg_image_context(image), climg_image_desc(image));
}

climg_image *virtual_like(const climg_image *image)
{
    return new_virtual(climg_image_context(image), climg_image_desc(image));
}

climg_image *constant_like(const climg_image *image, double value)
{
    return new_constant(climg_image_context(image), climg_image_desc(image), climg_all(value));
}

static climg_image *store_and_free(climg_context *context, picture pixels)
{
    climg_image *image = new_stored(context, pixels.desc);
    picture_upload(&pixels, image);
    picture_free(&pixels);
    return image;
}

climg_image *new_noise(climg_context *context, climg_desc desc, rng *random)
{
    return store_and_free(context, picture_random(desc, PATTERN_NOISE, random));
}

static picture picture_listed(climg_desc desc, const double *samples, size_t count)
{
    picture listed = picture_new(desc);
    CHECK_INT(picture_size(&listed) % count, 0);
    for (size_t i = 0; i < picture_size(&listed); i++)
        listed.samples[i] = samples[i % count];
    return listed;
}

climg_image *new_listed(climg_context *context, climg_desc desc, const double *samples,
                        size_t count)
{
    return store_and_free(context, picture_listed(desc, samples, count));
}

static void compare_and_free(const char *file, int line, const climg_image *image, picture expected,
                             double tolerance)
{
    picture actual = picture_download(image);
    const size_t size = picture_size(&actual), channels = (size_t)actual.channels;
    const size_t width = (size_t)actual.desc.width;
    check_int(file, line, "the number of samples", (long long)size,
              (long long)picture_size(&expected));
    for (size_t i = 0; i < size; i++) {
        const double got = actual.samples[i], wanted = expected.samples[i];
        if (!same_sample(got, wanted) && !(fabs(got - wanted) <= tolerance))
            test_fail(file, line, "channel %zu at (%zu, %zu) is %.9g, not %.9g", i % channels,
                      i / channels % width, i / channels / width, got, wanted);
    }
    picture_free(&actual);
    picture_free(&expected);
}

void check_pixels(const char *file, int line, const climg_image *image, double tolerance,
                  const double *samples, size_t count)
{
    compare_and_free(file, line, image, picture_listed(climg_image_desc(image), samples, count),
                     tolerance);
}

void check_same_images(const char *file, int line, const climg_image *actual,
                       const climg_image *expected)
{
    compare_and_free(file, line, actual, picture_download(expected), 0);
}

static picture marks_for(const climg_image *image)
{
    rng random = rng_named("marks");
    return picture_random(climg_image_desc(image), PATTERN_NOISE, &random);
}

void fixture_mark(climg_image *image)
{
    picture marks = marks_for(image);
    picture_upload(&marks, image);
    picture_free(&marks);
}

void check_marked(const char *file, int line, const climg_image *image)
{
    compare_and_free(file, line, image, marks_for(image), 0);
}

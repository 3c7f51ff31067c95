#define _GNU_SOURCE
#include "support/check.h"

#include <math.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_SKIPPED = 77 };

bool test_begin(const char *name)
{
    const char *only = getenv("CLIMG_TEST_ONLY");
    if (only && !strstr(name, only))
        return false;
    fprintf(stderr, "%s\n", name);
    return true;
}

void test_skip(const char *reason)
{
    fprintf(stderr, "skipped: %s\n", reason);
    exit(EXIT_SKIPPED);
}

static bool tier_is(const char *name)
{
    const char *tier = getenv("CLIMG_TEST_LONG");
    return tier && strcmp(tier, name) == 0;
}

bool test_is_exhaustive(void)
{
    return tier_is("all");
}

bool test_is_long(void)
{
    return tier_is("1") || test_is_exhaustive();
}

/* Unoptimised, a GPU kernel can keep ten megabytes for a group on a pocl thread's stack. */
static void make_room_for_unoptimised_kernels(void)
{
#ifdef __GLIBC__
    const char *flags = getenv("POCL_EXTRA_BUILD_FLAGS");
    if (!flags || !strstr(flags, "-cl-opt-disable"))
        return;
    pthread_attr_t roomy;
    CHECK(pthread_attr_init(&roomy) == 0 && pthread_attr_setstacksize(&roomy, 256 << 20) == 0);
    CHECK(pthread_setattr_default_np(&roomy) == 0);
    pthread_attr_destroy(&roomy);
#endif
}

climg_context *test_context(climg_skeleton skeleton)
{
    make_room_for_unoptimised_kernels();
    climg_context *context;
    CHECK_OK(
        climg_context_create(CLIMG_WITH(climg_context_params, .skeleton = skeleton), &context));
    return context;
}

climg_counters test_counters(climg_context *context)
{
    climg_counters counters = CLIMG_INIT(climg_counters);
    CHECK_OK(climg_context_counters(context, &counters));
    return counters;
}

const char *test_image_path(const char *name)
{
    static char path[4096];
    if (access(TEST_IMAGES_DIR, R_OK) != 0)
        test_skip("no test images in " TEST_IMAGES_DIR);
    snprintf(path, sizeof path, "%s/%s", TEST_IMAGES_DIR, name);
    return path;
}

void test_fail(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: FAILED: ", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    /* Exit handlers could race with kernels still in flight, and bury the message in leaks. */
    fflush(NULL);
    _Exit(EXIT_FAILURE);
}

void check_int(const char *file, int line, const char *what, long long actual, long long expected)
{
    if (actual != expected)
        test_fail(file, line, "%s is %lld, not %lld", what, actual, expected);
}

void check_near(const char *file, int line, const char *what, double actual, double expected,
                double tolerance)
{
    if (actual != expected && !(fabs(actual - expected) <= tolerance))
        test_fail(file, line, "%s is %.17g, not within %g of %.17g", what, actual, tolerance,
                  expected);
}

void check_bytes(const char *file, int line, const char *what, const void *actual,
                 const void *expected, size_t size)
{
    const unsigned char *got = actual, *wanted = expected;
    for (size_t i = 0; i < size; i++)
        if (got[i] != wanted[i])
            test_fail(file, line, "byte %zu of %s is %d, not %d", i, what, got[i], wanted[i]);
}

void check_contains(const char *file, int line, const char *what, const char *text,
                    const char *part)
{
    if (!text || !strstr(text, part))
        test_fail(file, line, "%s lacks \"%s\": %s", what, part, text ? text : "NULL");
}

void check_status(const char *file, int line, const char *what, climg_status actual,
                  climg_status expected, const char *part)
{
    if (actual != expected)
        test_fail(file, line, "%s gave %s, not %s\n%s", what, climg_status_name(actual),
                  climg_status_name(expected), actual == CLIMG_OK ? "" : climg_last_error());
    if (actual != CLIMG_OK)
        check_contains(file, line, "the message", climg_last_error(), part);
}

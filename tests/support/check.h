/* What every test uses. A failed check prints its place and values, and ends the program. */
#ifndef CLIMG_TESTS_CHECK_H
#define CLIMG_TESTS_CHECK_H

#include "catalog/reference/zeroed.h"

#include <climg/climg.h>

#include <stdbool.h>

CLIMG_BEGIN_DECLS

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define TEST_FAIL(...) test_fail(__FILE__, __LINE__, __VA_ARGS__)

#define CHECK(condition) CHECK_THAT(condition, "%s", #condition)
#define CHECK_THAT(condition, ...) ((condition) ? (void)0 : TEST_FAIL(__VA_ARGS__))

#define CHECK_INT(actual, expected)                                                                \
    check_int(__FILE__, __LINE__, #actual, (long long)(actual), (long long)(expected))
#define CHECK_NEAR(actual, expected, tolerance)                                                    \
    check_near(__FILE__, __LINE__, #actual, (actual), (expected), (tolerance))
#define CHECK_BYTES(actual, expected, size)                                                        \
    check_bytes(__FILE__, __LINE__, #actual, (actual), (expected), (size))
#define CHECK_CONTAINS(text, part) check_contains(__FILE__, __LINE__, #text, (text), (part))

#define CHECK_OK(call) check_status(__FILE__, __LINE__, #call, (call), CLIMG_OK, "")

/* The call fails with this status, and climg_last_error() contains `part`. */
#define CHECK_ERROR(call, status, part)                                                            \
    check_status(__FILE__, __LINE__, #call, (call), (status), (part))

/* Calls a test function, unless CLIMG_TEST_ONLY is set and is no part of its name. */
#define RUN(test) (test_begin(#test) ? (test)() : (void)0)

bool test_begin(const char *name);

/* Ends the program, and CTest reports it as skipped. */
__attribute__((noreturn)) void test_skip(const char *reason);

/* Whether CLIMG_TEST_LONG is 1 or "all", and whether it is "all". */
bool test_is_long(void);
bool test_is_exhaustive(void);

/* A context on the device that CLIMG_DEVICE names, or the best one. */
climg_context *test_context(climg_skeleton skeleton);

climg_counters test_counters(climg_context *context);

/* The path of a public test image such as "pngsuite/basn0g08.png", valid until the next call.
   Skips the program if those images are not beside the source tree. */
const char *test_image_path(const char *name);

__attribute__((noreturn, format(printf, 3, 4))) void test_fail(const char *file, int line,
                                                               const char *format, ...);
void check_int(const char *file, int line, const char *what, long long actual, long long expected);
void check_near(const char *file, int line, const char *what, double actual, double expected,
                double tolerance);
void check_bytes(const char *file, int line, const char *what, const void *actual,
                 const void *expected, size_t size);
void check_contains(const char *file, int line, const char *what, const char *text,
                    const char *part);
void check_status(const char *file, int line, const char *what, climg_status actual,
                  climg_status expected, const char *part);

CLIMG_END_DECLS

#endif

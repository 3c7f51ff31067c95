/* A context for each skeleton, and small images that are released when the test function ends.

       static void doubles(climg_context *context)
       {
           climg_image *image = IMAGE_OF(context, 2, 1, CLIMG_GRAY, CLIMG_U8, 3, 200);
           CHECK_OK(climg_mul(image, constant_like(image, 2), image, 0));
           CHECK_PIXELS(image, 6, 255);
       }
       int main(void) { RUN_ON_BOTH(doubles); return fixture_finish(); } */
#ifndef CLIMG_TESTS_FIXTURE_H
#define CLIMG_TESTS_FIXTURE_H

#include "support/picture.h"

CLIMG_BEGIN_DECLS

typedef void (*context_test)(climg_context *context);

/* The short tier takes the CPU skeleton alone, whose kernels most other tests need too. */
#define RUN_ON_BOTH(test) fixture_run(#test, test, true)

/* For what happens on the host, such as argument checks. */
#define RUN_ON_ONE(test) fixture_run(#test, test, false)

void fixture_run(const char *name, context_test test, bool on_both);
climg_context *fixture_context(climg_skeleton skeleton);
const char *skeleton_name(climg_skeleton skeleton);

/* Kernel builds take most of a run, so in a short one the skeletons share a list of cases. */
climg_skeleton skeleton_in_turn(size_t turn);
bool skeleton_has_turn(const climg_context *context, size_t turn);

/* Counts a failure and carries on. */
__attribute__((format(printf, 1, 2))) void fixture_fail(const char *format, ...);

/* Releases everything, and returns the program's exit status. */
int fixture_finish(void);

/* Each image below belongs to the fixture, as does one passed to fixture_keep. */
climg_image *fixture_keep(climg_image *image);
void fixture_release_images(void);

climg_desc desc_of(int width, int height, climg_layout layout, climg_type type);
climg_desc batch_of(int count, climg_desc desc);

climg_image *new_stored(climg_context *context, climg_desc desc);
climg_image *new_virtual(climg_context *context, climg_desc desc);
climg_image *new_constant(climg_context *context, climg_desc desc, climg_scalar value);
climg_image *new_noise(climg_context *context, climg_desc desc, rng *random);
climg_image *new_roi(const climg_image *parent, int x, int y, int width, int height);
climg_image *new_items(const climg_image *parent, int first, int count);
climg_image *stored_like(const climg_image *image);
climg_image *virtual_like(const climg_image *image);
climg_image *constant_like(const climg_image *image, double value);

/* Samples are listed as a picture holds them. A list that is too short repeats. */
#define SAMPLE_LIST(...) (const double[]){ __VA_ARGS__ }, COUNT_OF(((double[]){ __VA_ARGS__ }))
#define IMAGE_OF(context, width, height, layout, type, ...)                                        \
    new_listed(context, desc_of(width, height, layout, type), SAMPLE_LIST(__VA_ARGS__))
#define CHECK_PIXELS(image, ...) CHECK_PIXELS_NEAR(image, 0, __VA_ARGS__)
#define CHECK_PIXELS_NEAR(image, tolerance, ...)                                                   \
    check_pixels(__FILE__, __LINE__, image, tolerance, SAMPLE_LIST(__VA_ARGS__))

#define CHECK_SAME_IMAGES(actual, expected) check_same_images(__FILE__, __LINE__, actual, expected)

/* Like CHECK_ERROR, and the stored image dst keeps its pixels. */
#define CHECK_REFUSED(dst, call, part) CHECK_REFUSED_AS(dst, call, CLIMG_ERROR_ARGUMENT, part)
#define CHECK_REFUSED_AS(dst, call, status, part)                                                  \
    (fixture_mark(dst), CHECK_ERROR(call, status, part), check_marked(__FILE__, __LINE__, dst))

climg_image *new_listed(climg_context *context, climg_desc desc, const double *samples,
                        size_t count);
void check_pixels(const char *file, int line, const climg_image *image, double tolerance,
                  const double *samples, size_t count);
void check_same_images(const char *file, int line, const climg_image *actual,
                       const climg_image *expected);
void fixture_mark(climg_image *image);
void check_marked(const char *file, int line, const climg_image *image);

CLIMG_END_DECLS

#endif

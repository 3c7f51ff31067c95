/* pocl keeps private memory on its threads' stacks. ulimit -s sets their default size, and so does
   each child here, before OpenCL starts. */
#define _GNU_SOURCE
#include "runtime/process.h"
#include "support/fixture.h"

#include <pthread.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__

enum { IS_POCL = 0, IS_ANOTHER = 2 };

static void set_stacks(size_t kilobytes)
{
    pthread_attr_t usual;
    CHECK_INT(pthread_attr_init(&usual), 0);
    CHECK_INT(pthread_attr_setstacksize(&usual, kilobytes << 10), 0);
    CHECK_INT(pthread_setattr_default_np(&usual), 0);
    CHECK_INT(pthread_attr_destroy(&usual), 0);
}

/* The widest pixels, in the walkers that keep the most of them. */
static void run_the_hungriest_kernels(void)
{
    set_stacks(256);
    climg_context *context = fixture_context(CLIMG_SKELETON_CPU);
    CHECK_OK(climg_context_set_shape(context, "resize", &(climg_work_shape){ 16384, 256, 1, 1 }));
    climg_image *src = IMAGE_OF(context, 700, 300, CLIMG_RGBA, CLIMG_F32, 0.5);
    climg_image *dst = stored_like(src), *fused = virtual_like(src);
    CHECK_OK(climg_invert(src, fused));
    const climg_image *part = new_roi(fused, 0, 0, 600, 200);

    CHECK_OK(climg_gaussian(src, dst, 5, 0, NULL));
    CHECK_PIXELS_NEAR(dst, 1e-5, 0.5);
    CHECK_OK(climg_resize(part, dst, NULL));
    CHECK_PIXELS_NEAR(dst, 1e-5, 0.5);
    CHECK_OK(climg_resize(part, dst, CLIMG_WITH(climg_resize_params, .antialias = 1)));
    CHECK_PIXELS_NEAR(dst, 1e-5, 0.5);
    double means[4] = { 0 };
    CHECK_OK(climg_mean_deviation(fused, means, NULL, 4));
    CHECK_NEAR(means[3], 0.5, 0);
    CHECK_INT(fixture_finish(), 0);
}

static void check_refusal(climg_skeleton skeleton, size_t kilobytes)
{
    set_stacks(kilobytes);
    climg_context *context = fixture_context(skeleton);
    climg_image *image = new_stored(context, desc_of(9, 9, CLIMG_GRAY, CLIMG_U8));
    CHECK_ERROR(climg_gaussian(image, image, 5, 0, NULL), CLIMG_ERROR_LIMIT, "ulimit -s");
    CHECK_INT(fixture_finish(), 0);
}

static void refuse_tiles(void)
{
    check_refusal(CLIMG_SKELETON_CPU, 128);
}

static void refuse_groups(void)
{
    check_refusal(CLIMG_SKELETON_GPU, 256);
}

static void tiles_shrink_to_a_small_stack(void)
{
    child_run(run_the_hungriest_kernels);
}

static void a_stack_that_is_too_small_is_named(void)
{
    child_run(refuse_tiles);
    child_run(refuse_groups);
}

static void exit_with_whether_it_is_pocl(void)
{
    climg_device_info device = { .struct_size = sizeof device };
    CHECK_OK(climg_context_device(test_context(CLIMG_SKELETON_DEFAULT), &device));
    _exit(strstr(device.platform, "Portable Computing Language") ? IS_POCL : IS_ANOTHER);
}

int main(void)
{
    int status = 0;
    CHECK(waitpid(child_start(exit_with_whether_it_is_pocl, 60), &status, 0) > 0);
    if (WIFEXITED(status) && WEXITSTATUS(status) == IS_ANOTHER)
        test_skip("the device is not pocl's");
    RUN(tiles_shrink_to_a_small_stack);
    RUN(a_stack_that_is_too_small_is_named);
    return 0;
}

#else

int main(void)
{
    test_skip("only Linux can set the default size of a thread's stack");
}

#endif

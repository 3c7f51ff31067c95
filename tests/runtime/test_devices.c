/* Listing and choosing devices. Drivers read the environment once, so each test is a process. */
#include "runtime/context.h"
#include "runtime/pipeline.h"
#include "runtime/process.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

#define RUN_APART(test) (test_begin(#test) ? child_run(test) : (void)0)

static climg_device_info device_at(int index)
{
    climg_device_info info = CLIMG_INIT(climg_device_info);
    CHECK_OK(climg_device_get(index, &info));
    return info;
}

static climg_context *context_on(const char *device)
{
    climg_context *context = NULL;
    CHECK_OK(climg_context_create(CLIMG_WITH(climg_context_params, .device = device), &context));
    return context;
}

static climg_device_info chosen_by(const char *device)
{
    climg_context *context = context_on(device);
    climg_device_info info = CLIMG_INIT(climg_device_info);
    CHECK_OK(climg_context_device(context, &info));
    climg_context_release(context);
    return info;
}

static path indexes_of(climg_device_info info)
{
    path indexes;
    snprintf(indexes.chars, sizeof indexes.chars, "%d:%d", info.platform_index, info.device_index);
    return indexes;
}

static void check_choice(const char *device, climg_device_info expected)
{
    CHECK_CONTAINS(indexes_of(chosen_by(device)).chars, indexes_of(expected).chars);
}

static void no_platform_is_a_clear_error(void)
{
    const path empty = folder_create();
    setenv("OCL_ICD_VENDORS", empty.chars, 1);
    unsetenv("OCL_ICD_FILENAMES");
    int count = 1;
    climg_context *context = (climg_context *)&count;
    CHECK_ERROR(climg_context_create(NULL, &context), CLIMG_ERROR_NO_DEVICE,
                "climg_context_create: no OpenCL platform found; install");
    CHECK(!context);
    CHECK_ERROR(climg_device_count(&count), CLIMG_ERROR_NO_DEVICE, "pocl-opencl-icd");
    CHECK_INT(count, 0);
    folder_remove(empty);
}

static void the_best_device_is_first_and_the_default(void)
{
    int count = 0;
    CHECK_OK(climg_device_count(&count));
    for (int i = 1; i < count; i++) {
        const climg_device_info better = device_at(i - 1), worse = device_at(i);
        CHECK(better.kind != CLIMG_DEVICE_CPU || worse.kind <= CLIMG_DEVICE_CPU);
        if (worse.kind == CLIMG_DEVICE_CPU && better.platform_index == worse.platform_index)
            CHECK(better.compute_units >= worse.compute_units);
    }
    check_choice(NULL, device_at(0));
    climg_device_info info = CLIMG_INIT(climg_device_info);
    CHECK_ERROR(climg_device_get(count, &info), CLIMG_ERROR_ARGUMENT, "numbered 0 to");
    CHECK_ERROR(climg_device_get(-1, &info), CLIMG_ERROR_ARGUMENT, "index is -1");
}

static void a_device_is_chosen_by_kind_indexes_or_name(void)
{
    int count = 0;
    CHECK_OK(climg_device_count(&count));
    const climg_device_info best = device_at(0), last = device_at(count - 1);
    check_choice(best.kind == CLIMG_DEVICE_CPU ? "CPU" : "gpu", best);
    check_choice(indexes_of(last).chars, last);
    CHECK_CONTAINS(chosen_by(last.name + 1).name, last.name + 1);

    setenv("CLIMG_DEVICE", indexes_of(last).chars, 1);
    check_choice(NULL, last);
    check_choice(indexes_of(best).chars, best);
}

static void an_absent_device_lists_those_present(void)
{
    const climg_device_info best = device_at(0);
    climg_context *context = NULL;
    CHECK_ERROR(climg_context_create(CLIMG_WITH(climg_context_params, .device = "99:0"), &context),
                CLIMG_ERROR_NO_DEVICE, best.name);
    setenv("CLIMG_DEVICE", "abacus %s", 1);
    CHECK_ERROR(climg_context_create(NULL, &context), CLIMG_ERROR_NO_DEVICE,
                "CLIMG_DEVICE \"abacus %s\"");
}

static climg_skeleton skeleton_for(climg_skeleton wanted)
{
    climg_context *context = test_context(wanted);
    const climg_skeleton skeleton = context->skeleton;
    climg_context_release(context);
    return skeleton;
}

static void the_skeleton_follows_params_then_environment_then_device(void)
{
    unsetenv("CLIMG_SKELETON");
    CHECK_INT(skeleton_for(CLIMG_SKELETON_DEFAULT),
              device_at(0).kind == CLIMG_DEVICE_CPU ? CLIMG_SKELETON_CPU : CLIMG_SKELETON_GPU);
    setenv("CLIMG_SKELETON", "gpu", 1);
    CHECK_INT(skeleton_for(CLIMG_SKELETON_DEFAULT), CLIMG_SKELETON_GPU);
    CHECK_INT(skeleton_for(CLIMG_SKELETON_CPU), CLIMG_SKELETON_CPU);
    setenv("CLIMG_SKELETON", "fpga", 1);
    climg_context *context = NULL;
    CHECK_ERROR(climg_context_create(NULL, &context), CLIMG_ERROR_ARGUMENT, "gpu or cpu");
}

static void contexts_on_different_devices_work_side_by_side(void)
{
    int count = 0;
    CHECK_OK(climg_device_count(&count));
    climg_context *first = context_on(NULL);
    climg_context *second = context_on(indexes_of(device_at(count - 1)).chars);
    printf("%s beside %s\n", first->info.name, second->info.name);
    CHECK(count == 1 || first->device != second->device);

    pipeline_result result;
    for (int round = 0; round < 3; round++) {
        CHECK_OK(pipeline_run(first, round * PIPELINE_KINDS + 2, &result));
        pipeline_check(second, round * PIPELINE_KINDS + 2, &result);
    }
    climg_context_release(first);
    pipeline_check(second, 2 * PIPELINE_KINDS + 2, &result);
    climg_context_release(second);
}

int main(void)
{
    /* pocl shows a device for each driver named here, the weaker first. */
    setenv("POCL_DEVICES", "basic pthread", 1);
    unsetenv("CLIMG_DEVICE");
    RUN_APART(no_platform_is_a_clear_error);
    RUN_APART(the_best_device_is_first_and_the_default);
    RUN_APART(a_device_is_chosen_by_kind_indexes_or_name);
    RUN_APART(an_absent_device_lists_those_present);
    RUN_APART(the_skeleton_follows_params_then_environment_then_device);
    RUN_APART(contexts_on_different_devices_work_side_by_side);
    return 0;
}

/* The mock driver's devices. A listed one's handle, and its platform's, is its own address. */
#include "runtime/mock/mock.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

mock_driver mock;

static cl_device_id real_device;
static cl_platform_id real_platform;
static char real_indexes[32];

static void find_real_device(void)
{
    if (real_device)
        return;
    const mock_driver wanted = mock;
    mock = (mock_driver){ 0 };
    climg_context *context = test_context(CLIMG_SKELETON_DEFAULT);
    real_device = context->device;
    CHECK_INT(clGetDeviceInfo(real_device, CL_DEVICE_PLATFORM, sizeof real_platform,
                              (void *)&real_platform, NULL),
              CL_SUCCESS);
    snprintf(real_indexes, sizeof real_indexes, "%d:%d", context->info.platform_index,
             context->info.device_index);
    climg_context_release(context);
    mock = wanted;
}

climg_context *mock_context(climg_skeleton skeleton)
{
    climg_context *context = NULL;
    find_real_device();
    CHECK_OK(climg_context_create(
        CLIMG_WITH(climg_context_params, .device = real_indexes, .skeleton = skeleton), &context));
    return context;
}

static cl_int answer(const void *given, size_t given_size, size_t size, void *value)
{
    if (given_size > size)
        return CL_INVALID_VALUE;
    memcpy(value, given, given_size);
    return CL_SUCCESS;
}

#define ANSWER(type, given) answer(&(type){ given }, sizeof(type), size, value)
#define ANSWER_TEXT(given) answer(given, strlen(given) + 1, size, value)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    if (!mock.listed)
        return REAL(clGetPlatformIDs)(room, platforms, count);
    *count = mock.listed_count;
    for (cl_uint i = 0; i < mock.listed_count && i < room; i++)
        platforms[i] = (cl_platform_id)&mock.listed[i];
    return CL_SUCCESS;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                      cl_device_id *devices, cl_uint *count)
{
    if (!mock.listed)
        return REAL(clGetDeviceIDs)(platform, type, room, devices, count);
    *devices = (cl_device_id)platform;
    *count = 1;
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t size, void *value,
                         size_t *needed)
{
    const mock_device *self = mock.listed ? (const mock_device *)platform : mock.pose;
    if (self && self->platform && what == CL_PLATFORM_NAME)
        return ANSWER_TEXT(self->platform);
    return REAL(clGetPlatformInfo)(mock.listed ? real_platform : platform, what, size, value,
                                   needed);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void *value,
                       size_t *needed)
{
    static const mock_device honest;
    const mock_device *self = mock.listed ? (const mock_device *)device
                              : mock.pose ? mock.pose
                                          : &honest;
    if (what == CL_DEVICE_PLATFORM && mock.listed)
        return ANSWER(cl_platform_id, (cl_platform_id)device);
    if (what == CL_DEVICE_NAME && self->name)
        return ANSWER_TEXT(self->name);
    if (what == CL_DEVICE_PROFILE && self->profile)
        return ANSWER_TEXT(self->profile);
    if (what == CL_DEVICE_EXTENSIONS && self->extensions)
        return ANSWER_TEXT(self->extensions);
    if (what == CL_DEVICE_TYPE && self->type)
        return ANSWER(cl_device_type, self->type);
    if (what == CL_DEVICE_HOST_UNIFIED_MEMORY && self->type)
        return ANSWER(cl_bool, self->is_integrated);
    if (what == CL_DEVICE_VENDOR_ID && self->vendor_id)
        return ANSWER(cl_uint, self->vendor_id);
    if (what == CL_DEVICE_MAX_COMPUTE_UNITS && self->compute_units)
        return ANSWER(cl_uint, self->compute_units);
    if (what == CL_DEVICE_GLOBAL_MEM_SIZE && self->memory_bytes)
        return ANSWER(cl_ulong, self->memory_bytes);
    if (what == CL_DEVICE_SINGLE_FP_CONFIG && self->float_config)
        return ANSWER(cl_device_fp_config, self->float_config);
    if (what == CL_DEVICE_ENDIAN_LITTLE && self->is_big_endian)
        return ANSWER(cl_bool, CL_FALSE);
    if (mock.listed)
        find_real_device();
    return REAL(clGetDeviceInfo)(mock.listed ? real_device : device, what, size, value, needed);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#include "fuse/kernel_cache.h"

#include "base/error.h"
#include "base/hash.h"
#include "runtime/program.h"

#include <CL/cl_ext.h>
#include <stdlib.h>
#include <string.h>

climg_status kernel_cache_init(kernel_cache *self, climg_context *context)
{
    const climg_device_info *info = &context->info;
    self->target = (glue_target){
        .skeleton = context->skeleton,
        .local_bytes = context->limits.local_bytes,
        .walks_plainly = context->walks_plainly,
        .is_llvmpipe = strstr(info->name, "llvmpipe") != NULL,
        .is_intel_cpu = info->kind == CLIMG_DEVICE_CPU && strstr(info->vendor, "Intel") != NULL,
    };
    if (!strstr(info->platform, "NVIDIA CUDA"))
        return CLIMG_OK;
    const cl_device_info queries[] = { CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV,
                                       CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV };
    for (int i = 0; i < 2; i++) {
        cl_uint digit = 0;
        TRY(context_check(context,
                          clGetDeviceInfo(context->device, queries[i], sizeof digit, &digit, NULL),
                          "clGetDeviceInfo"));
        self->target.nvidia_sm = self->target.nvidia_sm * 10 + digit;
    }
    return CLIMG_OK;
}

static void destroy_entry(cached_kernel *entry)
{
    if (entry->kernel)
        clReleaseKernel(entry->kernel);
    free(entry);
}

void kernel_cache_destroy(kernel_cache *self)
{
    for (int i = 0; i < KERNEL_BUCKETS; i++) {
        while (self->buckets[i]) {
            cached_kernel *entry = self->buckets[i];
            self->buckets[i] = entry->next;
            destroy_entry(entry);
        }
    }
}

static climg_status compile(climg_context *context, const recipe *plan, glue_target target,
                            cl_kernel *out)
{
    text source = { 0 };
    cl_program program = NULL;
    climg_status status = glue_write(plan, target, &source);
    if (status == CLIMG_OK)
        status = program_build(context, source.chars, &program);
    text_free(&source);
    TRY(status);

    cl_int result = CL_SUCCESS;
    *out = clCreateKernel(program, GLUE_KERNEL_NAME, &result);
    clReleaseProgram(program);
    return context_check(context, result, "clCreateKernel");
}

static size_t group_size(climg_work_shape shape)
{
    return (size_t)shape.group_width * (size_t)shape.group_height;
}

static climg_status shrink_group(const climg_context *context, recipe *plan, size_t limit,
                                 shape_table *shapes)
{
    const stage *walker = walker_stage(plan);
    climg_work_shape *shape = &plan->shape;
    while (group_size(*shape) > limit && shape->group_height > 1 && !walker->keeps_group_height)
        shape->group_height /= 2;
    while (group_size(*shape) > limit && shape->group_width > 1)
        shape->group_width /= 2;
    if (group_size(*shape) <= limit)
        return CLIMG_OK;
    shapes->of[walker->shape] = shape_within(shapes->of[walker->shape], limit);
    return FAIL(CLIMG_ERROR_LIMIT,
                "the %s kernel needs groups of %zu work-items, and %s allows it only %zu; use "
                "another device, or CLIMG_SKELETON=cpu",
                walker->name, group_size(*shape), context->info.name, limit);
}

/* A kernel that needs many registers may allow smaller groups than its device does. */
static climg_status compile_to_fit(const kernel_cache *self, climg_context *context,
                                   shape_table *shapes, cached_kernel *entry)
{
    for (recipe plan = entry->key;;) {
        TRY(compile(context, &plan, self->target, &entry->kernel));
        size_t limit = 0;
        TRY(context_check(context,
                          clGetKernelWorkGroupInfo(entry->kernel, context->device,
                                                   CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                                                   NULL),
                          "clGetKernelWorkGroupInfo"));
        entry->shape = plan.shape;
        if (group_size(plan.shape) <= limit || group_size(plan.shape) == 1)
            return CLIMG_OK;
        clReleaseKernel(entry->kernel);
        entry->kernel = NULL;
        TRY(shrink_group(context, &plan, limit, shapes));
    }
}

climg_status kernel_cache_get(kernel_cache *self, climg_context *context, const kernel_job *job,
                              shape_table *shapes, const cached_kernel **out)
{
    const size_t bytes = recipe_bytes(&job->recipe);
    cached_kernel **bucket = &self->buckets[hash_bytes(0, &job->recipe, bytes) % KERNEL_BUCKETS];
    for (*out = *bucket; *out; *out = (*out)->next)
        if (memcmp(&(*out)->key, &job->recipe, bytes) == 0)
            return CLIMG_OK;

    cached_kernel *entry = calloc(1, sizeof *entry);
    if (!entry)
        return FAIL_NO_MEMORY();
    memcpy(&entry->key, &job->recipe, bytes);
    const climg_status status = compile_to_fit(self, context, shapes, entry);
    if (status != CLIMG_OK) {
        destroy_entry(entry);
        return status;
    }
    entry->next = *bucket;
    *out = *bucket = entry;
    return CLIMG_OK;
}

/* Preloaded into a program, saves the source of each fused kernel in $SAVED_SOURCES, and neither
   compiles nor runs any. The program's results are therefore wrong. */
#include "base/hash.h"

#include <CL/cl.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void save(const char *source)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%016" PRIx64 ".cl", getenv("SAVED_SOURCES"),
             hash_bytes(0, source, strlen(source)));
    FILE *file = fopen(path, "w");
    if (!file || fputs(source, file) < 0 || fclose(file) != 0) {
        perror(path);
        abort();
    }
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret)
{
    cl_program (*real)(cl_context, cl_uint, const char **, const size_t *, cl_int *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, __func__);
    const char *empty = "kernel void climg_chain(void) {}";
    const int is_fused = strstr(strings[0], "climg_chain") != NULL;
    if (is_fused)
        save(strings[0]);
    return real(context, count, is_fused ? &empty : strings, lengths, errcode_ret);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value)
{
    (void)kernel, (void)arg_index, (void)arg_size, (void)arg_value;
    return CL_SUCCESS;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    (void)kernel, (void)work_dim, (void)global_work_offset, (void)global_work_size;
    (void)local_work_size;
    return clEnqueueMarkerWithWaitList(command_queue, num_events_in_wait_list, event_wait_list,
                                       event);
}

/* The time that the host spends in a call, beside a bare enqueue. The images are tiny, and the
   clock stops before the finish, so the device's time does not count. */
#include "entrant.h"
#include "host/host.h"
#include "opencl_handles.h"
#include "rows/rows.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 16 };

typedef struct bare_launch {
    opencl_handles cl;
    cl_program program;
    cl_kernel kernel;
    cl_mem buffers[2];
} bare_launch;

static bool prepare(bare_launch *bare)
{
    const char *source = "kernel void nothing(global const uchar *src, global uchar *dst) {}";
    cl_int result = CL_SUCCESS;
    bare->program = clCreateProgramWithSource(bare->cl.context, 1, &source, NULL, &result);
    if (result == CL_SUCCESS)
        result = clBuildProgram(bare->program, 1, &bare->cl.device, NULL, NULL, NULL);
    if (result == CL_SUCCESS)
        bare->kernel = clCreateKernel(bare->program, "nothing", &result);
    for (int i = 0; i < 2 && result == CL_SUCCESS; i++)
        bare->buffers[i] = clCreateBuffer(bare->cl.context, CL_MEM_READ_WRITE, SIDE, NULL, &result);
    return opencl_succeeded(result, "making an empty kernel");
}

static void release(const bare_launch *bare)
{
    for (int i = 0; i < 2; i++)
        if (bare->buffers[i])
            clReleaseMemObject(bare->buffers[i]);
    if (bare->kernel)
        clReleaseKernel(bare->kernel);
    if (bare->program)
        clReleaseProgram(bare->program);
}

static bool enqueue(void *state)
{
    const bare_launch *bare = state;
    const size_t one = 1;
    cl_int result = CL_SUCCESS;
    for (cl_uint i = 0; i < 2 && result == CL_SUCCESS; i++)
        result = clSetKernelArg(bare->kernel, i, sizeof(cl_mem), &bare->buffers[i]);
    if (result == CL_SUCCESS)
        result = clEnqueueNDRangeKernel(bare->cl.queue, bare->kernel, 1, NULL, &one, &one, 0, NULL,
                                        NULL);
    return opencl_succeeded(result, "clEnqueueNDRangeKernel");
}

static bool finish(void *state)
{
    return opencl_succeeded(clFinish(((bare_launch *)state)->cl.queue), "clFinish");
}

static void note_overhead(const bench_job *job, bench_result *result)
{
    const int calls = job->operand_count - 1;
    char text[128];
    snprintf(text, sizeof text, "%.2f us per call beyond the enqueue, over %d call%s",
             (result->us - result->peer_us[PEER_OPENCL]) / calls, calls, calls > 1 ? "s" : "");
    if (result->us > 0 && result->peer_us[PEER_OPENCL] > 0)
        result_note(result, "host overhead", text);
}

static void measure_overhead(bench_testbed *testbed, bench_job *job, bench_result *result)
{
    bench_entrant *entrant = zeroed_array(1, sizeof *entrant);
    bare_launch bare = { 0 };
    bench_output output;
    if (entrant_bind(entrant, testbed, job, &climg_contender, 0) &&
        entrant_try(entrant, testbed, &output) && check_strictly(job, output) &&
        opencl_handles_of(testbed->context, &bare.cl) && prepare(&bare) && enqueue(&bare) &&
        finish(&bare)) {
        bench_runner runners[] = { entrant_runner(entrant),
                                   { .call = enqueue, .finish = finish, .state = &bare } };
        runners[0].host_only = runners[1].host_only = true;
        race_bare_opencl(testbed, runners, result);
        note_overhead(job, result);
    } else {
        result_note(result, "climg", last_problem());
    }
    release(&bare);
    entrant_unbind(entrant);
    free(entrant);
}

/* The row's variant is an odd number of inversions, which make one kernel. */
static void plan_inversions(bench_job *job)
{
    job->width = job->height = SIDE;
    add_input(job, job_desc(job));
    for (int i = 1; i < job->row->variant; i++)
        add_virtual(job, job_desc(job));
    add_output(job, job_desc(job));
    for (int i = 0; i < job->row->variant; i++)
        add_link(job, "invert", i, i + 1);
}

#define INVERSIONS OVERHEAD_ROWS, "gray-u8", .plan = plan_inversions, .measure = measure_overhead

const bench_row overhead_rows[] = {
    { "call-overhead", INVERSIONS, .variant = 1 },
    { "chain-overhead", INVERSIONS, .variant = 5 },
    { 0 },
};

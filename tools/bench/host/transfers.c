/* Frames to and from the host, beside bare OpenCL moving the same bytes from pinned memory. */
#include "check.h"
#include "host/host.h"
#include "opencl_handles.h"
#include "rows/rows.h"

#include <climg/memory.h>

#include <stdlib.h>
#include <string.h>

/* Three frames in flight let an upload, an operation and a download overlap. */
enum { SLOTS = 3 };

/* The bits of a row's variant. A frame that goes both ways is inverted in between. */
enum { UP = 1, DOWN = 2, PAGEABLE = 4, OVERLAPPED = 8 };

enum { IN, OUT, SIDES };

typedef struct transfer_end {
    climg_image *image;
    climg_pinned *pinned;
    void *host;
    cl_mem bare_device, bare_pinned;
    void *bare_host;
} transfer_end;

typedef struct transfer_rig {
    climg_context *context;
    opencl_handles cl;
    int variant;
    size_t bytes;
    transfer_end ends[SLOTS][SIDES];
    climg_event *downloaded[SLOTS];
    int turn;
} transfer_rig;

static bool make_climg_end(const transfer_rig *rig, const bench_operand *frame, transfer_end *end)
{
    if (rig->variant & PAGEABLE)
        end->host = resize_array(NULL, rig->bytes, 1);
    else if (succeeded(climg_pinned_create(rig->context, rig->bytes, &end->pinned)))
        end->host = climg_pinned_data(end->pinned);
    else
        return false;
    memcpy(end->host, frame->pixels, rig->bytes);
    return succeeded(climg_image_create_desc(rig->context, frame->desc, &end->image)) &&
           succeeded(climg_upload(end->image, frame->pixels, 0, rig->bytes));
}

static bool make_bare_end(const transfer_rig *rig, transfer_end *end)
{
    cl_int result = CL_SUCCESS;
    end->bare_device =
        clCreateBuffer(rig->cl.context, CL_MEM_COPY_HOST_PTR, rig->bytes, end->host, &result);
    if (result == CL_SUCCESS)
        end->bare_pinned =
            clCreateBuffer(rig->cl.context, CL_MEM_ALLOC_HOST_PTR, rig->bytes, NULL, &result);
    if (!opencl_succeeded(result, "clCreateBuffer"))
        return false;
    end->bare_host =
        clEnqueueMapBuffer(rig->cl.queue, end->bare_pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                           rig->bytes, 0, NULL, NULL, &result);
    if (!opencl_succeeded(result, "clEnqueueMapBuffer"))
        return false;
    memcpy(end->bare_host, end->host, rig->bytes);
    return true;
}

static void release_end(const transfer_rig *rig, transfer_end *end)
{
    climg_image_release(end->image);
    climg_pinned_release(end->pinned);
    if (rig->variant & PAGEABLE)
        free(end->host);
    if (end->bare_host)
        clEnqueueUnmapMemObject(rig->cl.queue, end->bare_pinned, end->bare_host, 0, NULL, NULL);
    if (end->bare_pinned)
        clReleaseMemObject(end->bare_pinned);
    if (end->bare_device)
        clReleaseMemObject(end->bare_device);
}

/* A slot is reused once its last frame has come back, as a real frame loop would have to. */
static climg_status stream_frame(transfer_rig *rig, int slot)
{
    const transfer_end *ends = rig->ends[slot];
    TRY(climg_event_wait(rig->downloaded[slot]));
    climg_event_release(rig->downloaded[slot]);
    rig->downloaded[slot] = NULL;
    TRY(climg_upload_async(ends[IN].image, ends[IN].host, 0, rig->bytes, NULL));
    TRY(climg_invert(ends[IN].image, ends[OUT].image));
    return climg_download_async(ends[OUT].image, ends[OUT].host, 0, rig->bytes,
                                &rig->downloaded[slot]);
}

/* One way only, a frame goes between the host's input and the device's output, or the reverse. */
static climg_status move_frame(transfer_rig *rig, int slot)
{
    const transfer_end *ends = rig->ends[slot];
    if (rig->variant & OVERLAPPED)
        return stream_frame(rig, slot);
    if (!(rig->variant & DOWN))
        return climg_upload(ends[OUT].image, ends[IN].host, 0, rig->bytes);
    if (!(rig->variant & UP))
        return climg_download(ends[IN].image, ends[OUT].host, 0, rig->bytes);
    TRY(climg_upload(ends[IN].image, ends[IN].host, 0, rig->bytes));
    TRY(climg_invert(ends[IN].image, ends[OUT].image));
    return climg_download(ends[OUT].image, ends[OUT].host, 0, rig->bytes);
}

static bool climg_moves(void *state)
{
    transfer_rig *rig = state;
    return succeeded(move_frame(rig, rig->turn++ % SLOTS));
}

static bool bare_moves(void *state)
{
    transfer_rig *rig = state;
    const transfer_end *ends = rig->ends[rig->turn++ % SLOTS];
    cl_int result = CL_SUCCESS;
    if (rig->variant & UP)
        result = clEnqueueWriteBuffer(rig->cl.queue, ends[IN].bare_device, CL_TRUE, 0, rig->bytes,
                                      ends[IN].bare_host, 0, NULL, NULL);
    if (result == CL_SUCCESS && rig->variant & DOWN)
        result = clEnqueueReadBuffer(rig->cl.queue, ends[OUT].bare_device, CL_TRUE, 0, rig->bytes,
                                     ends[OUT].bare_host, 0, NULL, NULL);
    return opencl_succeeded(result, "a transfer");
}

static bool finish(void *state)
{
    return succeeded(climg_finish(((transfer_rig *)state)->context));
}

static bool prepare(transfer_rig *rig, const bench_job *job)
{
    for (int slot = 0; slot < SLOTS; slot++)
        for (int side = 0; side < SIDES; side++)
            if (!make_climg_end(rig, &job->operands[side], &rig->ends[slot][side]) ||
                !make_bare_end(rig, &rig->ends[slot][side]))
                return false;
    return true;
}

static bool check_each_slot(transfer_rig *rig, const bench_job *job)
{
    for (int slot = 0; slot < SLOTS; slot++) {
        const transfer_end *out = &rig->ends[slot][OUT];
        if (!succeeded(move_frame(rig, slot)) || !finish(rig) ||
            (!(rig->variant & DOWN) &&
             !succeeded(climg_download(out->image, out->host, 0, rig->bytes))) ||
            !check_strictly(job, (bench_output){ .pixels = out->host }) || !bare_moves(rig))
            return false;
    }
    return true;
}

static void measure_transfer(bench_testbed *testbed, bench_job *job, bench_result *result)
{
    transfer_rig rig = { .context = testbed->context,
                         .variant = job->row->variant,
                         .bytes = climg_desc_bytes(job_desc(job)) };
    bench_runner runners[] = { { .call = climg_moves, .finish = finish, .state = &rig },
                               { .call = bare_moves, .finish = finish, .state = &rig } };
    /* The overlap shows only in a run of many frames. */
    runners[0].least_calls = rig.variant & OVERLAPPED ? 8 * SLOTS : 1;
    if (opencl_handles_of(testbed->context, &rig.cl) && prepare(&rig, job) &&
        check_each_slot(&rig, job))
        race_bare_opencl(testbed, runners, result);
    else
        result_note(result, "climg", last_problem());

    for (int slot = 0; slot < SLOTS; slot++) {
        climg_event_release(rig.downloaded[slot]);
        release_end(&rig, &rig.ends[slot][IN]);
        release_end(&rig, &rig.ends[slot][OUT]);
    }
}

/* The link is only the reference. */
static void plan_transfer(bench_job *job)
{
    add_input(job, job_desc(job));
    add_output(job, job_desc(job));
    add_link(job, (job->row->variant & (UP | DOWN)) == (UP | DOWN) ? "invert" : "copy", IN, OUT);
}

#define TRANSFER TRANSFER_ROWS, "rgb-u8", .plan = plan_transfer, .measure = measure_transfer

const bench_row transfers_rows[] = {
    { "upload-pinned", TRANSFER, .variant = UP },
    { "download-pinned", TRANSFER, .variant = DOWN },
    { "upload-pageable", TRANSFER, .variant = UP | PAGEABLE },
    { "download-pageable", TRANSFER, .variant = DOWN | PAGEABLE },
    { "host-to-host", TRANSFER, .variant = UP | DOWN },
    { "host-to-host-async", TRANSFER, .variant = UP | DOWN | OVERLAPPED },
    { 0 },
};

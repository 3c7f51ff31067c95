/* From a decoder's frame to a neural network's input. These have a size of their own. */
#include "expect.h"
#include "rows/annotate.h"
#include "rows/rows.h"

enum { FRAME_WIDTH = 1920, FRAME_HEIGHT = 1080, FRAME_STEP = 2048, FIRST_SMOOTH_ROW = 400 };

static void add_frame(bench_job *job)
{
    job->width = FRAME_WIDTH;
    job->height = FRAME_HEIGHT;
    add_input(job, job_desc(job))->parent.width = FRAME_STEP;
}

static void plan_decoding(bench_job *job, climg_desc tensor)
{
    add_output(job, tensor);
    add_virtual(job, with_layout(job_desc(job), CLIMG_RGB));
    add_link(job, "color", FRAME, RGB)->args.yuv_matrix = CLIMG_MATRIX_BT709;
}

void plan_letterbox(bench_job *job)
{
    const climg_desc tensor = { TENSOR_SIDE, TENSOR_SIDE, CLIMG_RGB_PLANAR, CLIMG_F16, 1 };
    const climg_type type = job->format.type;
    const double white = climg_type_white(type);
    plan_decoding(job, tensor);
    add_virtual(job, (climg_desc){ TENSOR_SIDE, PICTURE_HEIGHT, CLIMG_RGB, type, 1 });
    add_virtual(job, (climg_desc){ TENSOR_SIDE, TENSOR_SIDE, CLIMG_RGB, type, 1 });
    add_link(job, "resize", RGB, RESIZED);
    add_link(job, "pad", RESIZED, PADDED)->args =
        (op_args){ .top = PICTURE_TOP, .value = climg_all(LETTERBOX_GRAY * white / 255) };
    add_link(job, "convert", PADDED, TENSOR)->args.scale = 1 / white;
    /* Each row of the picture needs one of chroma, and one of luma at an odd ratio or else two. */
    const size_t rows = (size_t)(3 - job->height / PICTURE_HEIGHT % 2) * PICTURE_HEIGHT;
    job->bytes = rows * (size_t)job->width * climg_type_size(type) + climg_desc_bytes(tensor);
}

static void plan_tensor(bench_job *job)
{
    add_frame(job);
    plan_letterbox(job);
}

static void plan_4k_tensor(bench_job *job)
{
    job->width = 2 * FRAME_WIDTH;
    job->height = 2 * FRAME_HEIGHT;
    add_input(job, job_desc(job));
    plan_letterbox(job);
}

/* On random pixels, NPP's batch resize matches neither nppiResize's positions nor climg's. Part of
   the frame is smooth, so that a fraction of a pixel does not hide whether it does the same job. */
static void paint_waves(const bench_job *job, const bench_operand *frame, void *pixels)
{
    bench_point at = { 0 };
    for (at.y = FIRST_SMOOTH_ROW; at.y < job->height; at.y++)
        for (at.x = 0; at.x < job->width; at.x++)
            for (at.channel = 0; at.channel < (at.x % 2 || at.y % 2 ? 1 : 3); at.channel++)
                set_sample(frame, pixels, at,
                           128 + 60 * sin(at.x / 41.0 + at.y / 53.0 + 2 * at.channel));
}

static climg_rect rects[CROP_COUNT];

static void place_crops(const bench_job *job, int frame)
{
    for (int i = 0; i < CROP_COUNT; i++)
        rects[i] = crop_rect(job, frame, i);
}

static climg_status run_crops(const bench_call *call)
{
    place_crops(call->job, call->frame);
    return run_links(call);
}

static double expect_crops(const bench_job *job, bench_point at)
{
    place_crops(job, 0);
    if (at.author == BY_NPP && rects[at.item].y <= FIRST_SMOOTH_ROW)
        return NAN;
    return expect_of_links(job, at);
}

static void plan_crops(bench_job *job)
{
    add_frame(job);
    plan_decoding(job,
                  (climg_desc){ CROP_WIDTH, CROP_HEIGHT, CLIMG_RGB_PLANAR, CLIMG_F32, CROP_COUNT });
    add_virtual(job, (climg_desc){ CROP_WIDTH, CROP_HEIGHT, CLIMG_RGB, CLIMG_U8, CROP_COUNT });
    job->operands[FRAME].paint = paint_waves;
    add_link(job, "crops", RGB, RESIZED)->args = (op_args){ .rects = rects, .count = CROP_COUNT };
    by_imagenet(add_link(job, "normalize", RESIZED, TENSOR));
    job->run = run_crops;
    job->expect = expect_crops;
    job->level = NORMALIZED_LEVEL;
}

const bench_row jobs_rows[] = {
    { "frame-to-tensor", JOB_ROWS, "nv12-u8", .plan = plan_tensor, .tolerance = 2 },
    { "p010-to-tensor", JOB_ROWS, "p010-u16", .plan = plan_4k_tensor, .tolerance = 2 },
    { "crops", JOB_ROWS, "nv12-u8", .plan = plan_crops, .tolerance = 2 },
    { 0 },
};

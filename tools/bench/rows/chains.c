/* Short chains through virtual images. Each plan adds its inputs and its output first, and then
   the images between them. A step that is not exact adds its level to the tolerance. */
#include "rows/rows.h"

static climg_desc two_thirds(const bench_job *job, climg_layout layout)
{
    return with_layout(job_desc_sized(job, job->width * 2 / 3, job->height * 2 / 3), layout);
}

static void plan_gray_resize_invert(bench_job *job)
{
    add_input(job, job_desc(job));
    add_output(job, two_thirds(job, CLIMG_GRAY));
    add_virtual(job, with_layout(job_desc(job), CLIMG_GRAY));
    add_virtual(job, two_thirds(job, CLIMG_GRAY));
    add_link(job, "color", 0, 2);
    add_link(job, "resize", 2, 3);
    add_link(job, "invert", 3, 1);
}

/* The screen blend: 1 - (1 - a)(1 - b). */
static void plan_screen(bench_job *job)
{
    add_input(job, job_desc(job));
    add_input(job, job_desc(job));
    add_output(job, job_desc(job));
    for (int i = 0; i < 3; i++)
        add_virtual(job, job_desc(job));
    add_link(job, "invert", 0, 3);
    add_link(job, "invert", 1, 4);
    bench_link *product = add_link(job, "mul", 3, 5);
    product->src[1] = 4;
    product->args.shift = job->args.shift = product_shift(job->format.type);
    add_link(job, "invert", 5, 2);
}

static void plan_resize_normalize(bench_job *job)
{
    add_input(job, job_desc(job));
    add_output(job, with_type(two_thirds(job, CLIMG_RGB_PLANAR), CLIMG_F32));
    add_virtual(job, two_thirds(job, CLIMG_RGB));
    add_link(job, "resize", 0, 2);
    by_imagenet(add_link(job, "normalize", 2, 1));
    job->level = NORMALIZED_LEVEL;
}

static void plan_decode_resize(bench_job *job)
{
    job->width &= ~1;
    job->height &= ~1;
    add_input(job, job_desc(job));
    add_output(job, two_thirds(job, CLIMG_RGB));
    add_virtual(job, with_layout(job_desc(job), CLIMG_RGB));
    add_link(job, "color", 0, 2);
    add_link(job, "resize", 2, 1);
}

static void plan_gray_rotate(bench_job *job)
{
    add_input(job, job_desc(job));
    add_output(job, with_layout(job_desc(job), CLIMG_GRAY));
    add_virtual(job, with_layout(job_desc(job), CLIMG_GRAY));
    add_link(job, "color", 0, 2);
    add_link(job, "rotate", 2, 1)->args.degrees = job->args.degrees = 30;
}

const bench_row chains_rows[] = {
    { "screen-blend", CHAIN_ROWS, "rgb-u8", .plan = plan_screen },
    { "gray-resize-invert", CHAIN_ROWS, "rgb-u8", .plan = plan_gray_resize_invert, .tolerance = 1 },
    { "gray-rotate", CHAIN_ROWS, "rgb-u8", .plan = plan_gray_rotate, .tolerance = 3 },
    { "resize-normalize", CHAIN_ROWS, "rgb-u8", .plan = plan_resize_normalize, .tolerance = 1 },
    { "decode-resize", CHAIN_ROWS, "nv12-u8", .plan = plan_decode_resize, .tolerance = 2 },
    { 0 },
};

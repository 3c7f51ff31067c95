/* Resizing, warps and flips. A resize's amount is its scale; the larger image has the job's size.
 */
#include "rows/rows.h"

static void plan_resize(bench_job *job)
{
    const double scale = job->row->amount;
    const double shrink = scale < 1 ? scale : 1 / scale;
    const climg_desc small =
        job_desc_sized(job, (int)lround(job->width * shrink), (int)lround(job->height * shrink));
    add_input(job, scale < 1 ? job_desc(job) : small);
    add_output(job, scale < 1 ? small : job_desc(job));
    if (scale < 1 && job->row->filter == CLIMG_FILTER_NEAREST) /* skips whole rows */
        job->bytes = climg_desc_bytes(job_desc_sized(job, job->width, small.height)) +
                     climg_desc_bytes(small);
}

static climg_status run_resize(const bench_call *call)
{
    return climg_resize(call->image[0], call->image[1],
                        CLIMG_WITH(climg_resize_params, .filter = call->job->row->filter,
                                   .antialias = call->job->row->variant));
}

static double expect_resize(const bench_job *job, bench_point at)
{
    return resized_at(job, first_input, job->row->filter, all_of(job->operands[0].desc),
                      job->operands[1].desc, at);
}

/* Of source sample i in sample d, by area or else with antialiasing. */
static double shrink_weight(const bench_job *job, int i, int d, double ratio)
{
    if (job->row->filter == CLIMG_FILTER_AREA)
        return fmax(fmin(i + 1, (d + 1) * ratio) - fmax(i, d * ratio), 0);
    return filter_weight(job->row->filter, (i + 0.5) / ratio - (d + 0.5));
}

static double expect_shrink(const bench_job *job, bench_point at)
{
    const climg_desc from = job->operands[0].desc, to = job->operands[1].desc;
    const double ratio_x = (double)from.width / to.width, ratio_y = (double)from.height / to.height;
    double sum = 0, total = 0;
    for (int y = (int)((at.y - 1) * ratio_y); y < (at.y + 2) * ratio_y; y++)
        for (int x = (int)((at.x - 1) * ratio_x); x < (at.x + 2) * ratio_x; x++) {
            const bench_point tap = moved_to(at, x, y);
            const double weight = is_inside(from, tap) * shrink_weight(job, x, at.x, ratio_x) *
                                  shrink_weight(job, y, at.y, ratio_y);
            sum += weight * first_input(job, tap);
            total += weight;
        }
    return sum / total;
}

/* A row becomes a column of the same length. */
static void plan_line(bench_job *job)
{
    job->height = 1;
    add_input(job, job_desc(job));
    add_output(job, job_desc_sized(job, 1, job->width));
}

static double expect_line(const bench_job *job, bench_point at)
{
    double sum = 0;
    for (int x = 0; x < job->width; x++)
        sum += first_input(job, moved_to(at, x, 0));
    return sum / job->width;
}

static climg_status run_rotate(const bench_call *call)
{
    const bench_row *row = call->job->row;
    return climg_rotate(call->image[0], call->image[1], row->amount,
                        CLIMG_WITH(climg_warp_params, .filter = row->filter));
}

static double first_on_black(const bench_job *job, bench_point at)
{
    return on_black(job, first_input, at);
}

static double expect_rotate(const bench_job *job, bench_point at)
{
    return rotated_at(job, first_on_black, at);
}

/* A row's amount is its tilt, which an affine map lacks. */
static climg_status run_warp(const bench_call *call)
{
    const bench_row *row = call->job->row;
    double matrix[9];
    warp_matrix(call->job, 1, matrix);
    return (row->amount == 0 ? climg_affine : climg_perspective)(
        call->image[0], call->image[1], matrix,
        CLIMG_WITH(climg_warp_params, .filter = row->filter));
}

static double expect_warp(const bench_job *job, bench_point at)
{
    double m[9];
    warp_matrix(job, -1, m);
    const double depth = m[6] * at.x + m[7] * at.y + m[8];
    return sample_at(job, first_on_black, job->row->filter, at,
                     (m[0] * at.x + m[1] * at.y + m[2]) / depth,
                     (m[3] * at.x + m[4] * at.y + m[5]) / depth);
}

/* The maps undo a lens's barrel distortion. */
static void paint_map(const bench_job *job, const bench_operand *map, void *pixels)
{
    const bool is_x = map == &job->operands[1];
    const double half_x = job->width / 2.0, half_y = job->height / 2.0;
    for (int y = 0; y < map->desc.height; y++)
        for (int x = 0; x < map->desc.width; x++) {
            const double dx = x - half_x, dy = y - half_y;
            const double pull =
                1 - 0.08 * (dx * dx + dy * dy) / (half_x * half_x + half_y * half_y);
            set_sample(map, pixels, (bench_point){ .x = x, .y = y },
                       is_x ? half_x + dx * pull : half_y + dy * pull);
        }
}

static void plan_remap(bench_job *job)
{
    add_input(job, job_desc(job));
    for (int axis = 0; axis < 2; axis++)
        add_input(job, with_type(with_layout(job_desc(job), CLIMG_GRAY), CLIMG_F32))->paint =
            paint_map;
    add_output(job, job_desc(job));
}

static climg_status run_remap(const bench_call *call)
{
    return climg_remap(call->image[0], call->image[1], call->image[2], call->image[3],
                       CLIMG_WITH(climg_warp_params, .filter = call->job->row->filter));
}

static double expect_remap(const bench_job *job, bench_point at)
{
    return sample_at(job, first_on_black, job->row->filter, at, input_at(job, 1, at),
                     input_at(job, 2, at));
}

static climg_status run_flip(const bench_call *call)
{
    return climg_flip(call->image[0], call->image[1], (climg_axis)call->job->row->variant);
}

static double expect_flip(const bench_job *job, bench_point at)
{
    return first_input(job, job->row->variant == CLIMG_AXIS_X
                                ? moved_to(at, job->width - 1 - at.x, at.y)
                                : moved_to(at, at.x, job->height - 1 - at.y));
}

static void plan_transpose(bench_job *job)
{
    add_input(job, job_desc(job));
    add_output(job, job_desc_sized(job, job->height, job->width));
}

static climg_status run_transpose(const bench_call *call)
{
    return climg_transpose(call->image[0], call->image[1]);
}

static double expect_transpose(const bench_job *job, bench_point at)
{
    return first_input(job, moved_to(at, at.y, at.x));
}

#define SHRINK plan_resize, run_resize, expect_shrink, .tolerance = 1, .any_format = true
#define WARP plan_unary, run_warp, expect_warp, .tolerance = 3, .any_format = true
#define FLIP plan_unary, run_flip, expect_flip, .peer = "flip", .any_format = true
/* Each library has cubic and Lanczos weights of its own, which shows on random pixels. */
#define CUBIC .filter = CLIMG_FILTER_CUBIC, .peer_tolerance = 20
#define LANCZOS .filter = CLIMG_FILTER_LANCZOS, .peer_tolerance = 20
#define AREA .filter = CLIMG_FILTER_AREA, .peer = "resize"
#define RESIZE plan_resize, run_resize, expect_resize, .peer = "resize", .any_format = true
#define ROTATE plan_unary, run_rotate, expect_rotate, .peer = "rotate", .any_format = true
#define NEAREST .filter = CLIMG_FILTER_NEAREST, .core = true
#define LINEAR .filter = CLIMG_FILTER_LINEAR, .core = true
#define FORMATS USUAL_FORMATS " rgb-u8-roi rgb-f32"

const bench_row geometry_rows[] = {
    { "resize", FORMATS, RESIZE, LINEAR, .amount = 2.0 / 3, .tolerance = 1, .tunes = "resize" },
    { "resize-up", USUAL_FORMATS, RESIZE, LINEAR, .amount = 1.5, .tolerance = 1,
      .tunes = "resize" },
    { "resize-nearest", U8_FORMATS, RESIZE, NEAREST, .amount = 2.0 / 3 },
    { "resize-nearest-up", U8_FORMATS, RESIZE, NEAREST, .amount = 1.5 },
    { "resize-cubic", USUAL_FORMATS, RESIZE, CUBIC, .amount = 2.0 / 3, .tolerance = 1 },
    { "resize-cubic-up", "gray-u8 rgb-u8", RESIZE, CUBIC, .amount = 1.5, .tolerance = 1 },
    { "resize-lanczos", U8_FORMATS, RESIZE, LANCZOS, .amount = 2.0 / 3, .tolerance = 1 },
    { "resize-area", USUAL_FORMATS, SHRINK, AREA, .amount = 2.0 / 3 },
    { "resize-area-half", "gray-u8 rgb-u8", SHRINK, AREA, .amount = 0.5 },
    { "resize-area-line", "gray-u8", plan_line, run_resize, expect_line,
      .filter = CLIMG_FILTER_AREA, .tolerance = 1 },
    { "resize-antialias", "rgb-u8", SHRINK, .filter = CLIMG_FILTER_LINEAR, .variant = 1,
      .amount = 1.0 / 6 },
    /* On random pixels, 1/256 pixel along each axis is worth a level. */
    { "rotate", FORMATS, ROTATE, LINEAR, .amount = 30, .tolerance = 3, .tunes = "warp" },
    { "rotate-nearest", U8_FORMATS, ROTATE, NEAREST, .amount = 30 },
    { "rotate-cubic", U8_FORMATS, ROTATE, CUBIC, .amount = 30, .tolerance = 3 },
    { "affine", "gray-u8 rgb-u8 gray-f32", WARP, .filter = CLIMG_FILTER_LINEAR },
    { "perspective", USUAL_FORMATS, WARP, .filter = CLIMG_FILTER_LINEAR, .amount = 0.1,
      .tunes = "warp" },
    { "remap", USUAL_FORMATS, plan_remap, run_remap, expect_remap, .filter = CLIMG_FILTER_LINEAR,
      .tolerance = 3, .any_format = true },
    { "flip-x", USUAL_FORMATS, FLIP, .variant = CLIMG_AXIS_X },
    { "flip-y", "gray-u8 rgb-u8", FLIP, .variant = CLIMG_AXIS_Y },
    { "transpose", USUAL_FORMATS " rgb-u8-roi", plan_transpose, run_transpose, expect_transpose,
      .any_format = true },
    { 0 },
};

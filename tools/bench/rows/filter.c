/* Filters, with the edge repeated. */
#include "rows/filter.h"

#include "rows/rows.h"

#include <stdlib.h>

double filter_sigma(int side)
{
    return 0.4 + (side - 1) * 0.3;
}

static const float *normalised(float *weights, int count)
{
    double total = 0;
    for (int i = 0; i < count; i++)
        total += weights[i];
    for (int i = 0; i < count; i++)
        weights[i] = (float)(weights[i] / total);
    return weights;
}

const float *gaussian_weights(int side)
{
    static float weights[CLIMG_MAX_WINDOW];
    for (int i = 0; i < side; i++)
        weights[i] = (float)exp(-0.5 * pow((i - (side - 1) / 2.0) / filter_sigma(side), 2));
    return normalised(weights, side);
}

const float *sharpening_weights(int side)
{
    static float weights[MAX_FILTER_SIDE];
    for (int i = 0; i < side; i++)
        weights[i] = i == side / 2 ? (float)(4 * side) : -1;
    return normalised(weights, side);
}

const float *grid_weights(int side)
{
    static float weights[MAX_FILTER_SIDE * MAX_FILTER_SIDE];
    for (int i = 0; i < side * side; i++)
        weights[i] = (float)(1 + abs(i - side * side / 2) % 7);
    return normalised(weights, side * side);
}

static int side_of(const bench_job *job)
{
    return job->row->variant;
}

static double tap(const bench_job *job, bench_point at, int index)
{
    const int side = side_of(job);
    return input_at(job, 0,
                    moved_to(at, at.x + index % side - side / 2, at.y + index / side - side / 2));
}

static double weighted(const bench_job *job, bench_point at, const float *across, const float *down)
{
    const int side = side_of(job);
    double sum = 0;
    for (int i = 0; i < side * side; i++)
        sum += tap(job, at, i) * across[i % side] * down[i / side];
    return sum;
}

static climg_status run_box(const bench_call *call)
{
    return climg_box(call->image[0], call->image[1], side_of(call->job), side_of(call->job), NULL);
}

static double expect_box(const bench_job *job, bench_point at)
{
    const int area = side_of(job) * side_of(job);
    double sum = 0;
    for (int i = 0; i < area; i++)
        sum += tap(job, at, i);
    return sum / area;
}

static climg_status run_gaussian(const bench_call *call)
{
    const int side = side_of(call->job);
    return climg_gaussian(call->image[0], call->image[1], filter_sigma(side), side, NULL);
}

static double expect_gaussian(const bench_job *job, bench_point at)
{
    const float *weights = gaussian_weights(side_of(job));
    return weighted(job, at, weights, weights);
}

static climg_status run_separable(const bench_call *call)
{
    const int side = side_of(call->job);
    const float *weights = sharpening_weights(side);
    return climg_convolve_separable(call->image[0], call->image[1], weights, side, weights, side,
                                    NULL);
}

static double expect_separable(const bench_job *job, bench_point at)
{
    const float *weights = sharpening_weights(side_of(job));
    return weighted(job, at, weights, weights);
}

static climg_status run_convolve(const bench_call *call)
{
    const int side = side_of(call->job);
    return climg_convolve(call->image[0], call->image[1], grid_weights(side), side, side, NULL);
}

static double expect_convolve(const bench_job *job, bench_point at)
{
    const float *weights = grid_weights(side_of(job));
    double sum = 0;
    for (int i = 0; i < side_of(job) * side_of(job); i++)
        sum += tap(job, at, i) * weights[i];
    return sum;
}

static void plan_sobel(bench_job *job)
{
    add_input(job, job_desc(job));
    add_output(job, with_type(job_desc(job), job->format.type == CLIMG_U8 ? CLIMG_S16 : CLIMG_F32));
    job->level = climg_type_white(job->format.type) / 255;
}

static climg_status run_sobel(const bench_call *call)
{
    return climg_sobel(call->image[0], call->image[1], CLIMG_AXIS_X, 3, NULL);
}

/* Some of NPP's forms have the opposite sign. */
static double expect_sobel(const bench_job *job, bench_point at)
{
    const double slope = weighted(job, at, (float[]){ -1, 0, 1 }, (float[]){ 1, 2, 1 });
    return at.author == BY_NPP ? -slope : slope;
}

static climg_status run_median(const bench_call *call)
{
    return climg_median(call->image[0], call->image[1], side_of(call->job), NULL);
}

static climg_status run_erode(const bench_call *call)
{
    const int side = side_of(call->job);
    return climg_erode(call->image[0], call->image[1], side, side, NULL);
}

static climg_status run_dilate(const bench_call *call)
{
    const int side = side_of(call->job);
    return climg_dilate(call->image[0], call->image[1], side, side, NULL);
}

static int compare(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The row's amount is the rank, from 0 for the least to 1 for the greatest. */
static double expect_rank(const bench_job *job, bench_point at)
{
    const int area = side_of(job) * side_of(job);
    double samples[MAX_FILTER_SIDE * MAX_FILTER_SIDE];
    for (int i = 0; i < area; i++)
        samples[i] = tap(job, at, i);
    qsort(samples, (size_t)area, sizeof *samples, compare);
    return samples[lround(job->row->amount * (area - 1))];
}

/* A window of a million taps is too slow to check everywhere. */
static bool is_checked(const bench_job *job, bench_point at)
{
    return (at.x + at.y) % (side_of(job) / 16) == 0;
}

static double expect_wide_gaussian(const bench_job *job, bench_point at)
{
    return is_checked(job, at) ? expect_gaussian(job, at) : (double)NAN;
}

static double expect_wide_erode(const bench_job *job, bench_point at)
{
    double least = NAN;
    for (int i = 0; is_checked(job, at) && i < side_of(job) * side_of(job); i++)
        least = fmin(least, tap(job, at, i));
    return least;
}

#define WIDE(name, side)                                                                           \
    "gray-u8", plan_unary, run_##name, expect_wide_##name, .variant = (side), .any_format = true
#define FILTER(name, expecting, side)                                                              \
    plan_unary, run_##name, expecting, .peer = #name, .variant = (side), .any_format = true
#define BOX(side) FILTER(box, expect_box, side)
#define WEIGHTED(name, side) FILTER(name, expect_##name, side), .tolerance = 1
#define RANK(name, side, rank) FILTER(name, expect_rank, side), .amount = (rank)

const bench_row filter_rows[] = {
    { "box-3", "gray-u8 rgb-u8 gray-f32", BOX(3) },
    { "box-31", "gray-u8 rgb-u8 gray-f32", BOX(31) },
    { "box-101", "gray-u8", BOX(101) },
    { "gaussian-5", USUAL_FORMATS " rgb-u8-roi rgb-f32", WEIGHTED(gaussian, 5), .tunes = "filter" },
    { "gaussian-15", "gray-u8 rgb-u8 gray-f32", WEIGHTED(gaussian, 15) },
    { "gaussian-127", WIDE(gaussian, 127), .tolerance = 1 },
    { "gaussian-1023", WIDE(gaussian, 1023), .tolerance = 1 },
    { "separable-7", "rgb-u8 gray-f32", WEIGHTED(separable, 7) },
    { "convolve-3", "gray-u8 rgb-u8 gray-f32", WEIGHTED(convolve, 3) },
    { "convolve-5", "gray-u8 rgbx-u8", WEIGHTED(convolve, 5) },
    { "convolve-9", "gray-u8 gray-f32", WEIGHTED(convolve, 9) },
    { "sobel", "gray-u8 gray-f32", plan_sobel, run_sobel, expect_sobel, .variant = 3 },
    { "median-3", "gray-u8 rgb-u8 gray-f32", RANK(median, 3, 0.5) },
    { "median-5", "gray-u8 rgb-u8", RANK(median, 5, 0.5) },
    { "erode-3", USUAL_FORMATS " rgb-u8-roi", RANK(erode, 3, 0), .tunes = "filter" },
    { "erode-127", WIDE(erode, 127) },
    { "erode-1023", WIDE(erode, 1023) },
    { "dilate-3", "gray-u8 rgb-u8", RANK(dilate, 3, 1) },
    { "dilate-15", "gray-u8 rgb-u8", RANK(dilate, 15, 1) },
    { 0 },
};

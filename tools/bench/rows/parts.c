/* From a packed Bayer frame to the parts on a belt. examples/parts.c explains it. */
#include "rows/parts.h"
#include "problem.h"
#include "rows/rows.h"

#include <string.h>

enum { PITCH = 300, PARTS_ACROSS = 8, PARTS_DOWN = 6, PARTS = PARTS_ACROSS * PARTS_DOWN };

static const double lens[LENS_NUMBERS] = { 1600,  1600, 1223.5, 1023.5, -0.05,  0.004, 2e-4,
                                           -1e-4, 0,    1600,   1600,   1223.5, 1023.5 };

/* One in each cell of a grid. */
static climg_rect part_at(int column, int row)
{
    return (climg_rect){ column * PITCH + 40 + 7 * row, row * PITCH + 60 + 5 * column,
                         60 + 17 * column, 180 - 21 * row };
}

static double share_within(double at, int start, int length)
{
    return fmax(0, fmin(1, fmin(at - start + 1, start + length - at)));
}

/* How much of the sensor's pixel shows a part. */
static double coverage_at(bench_point at)
{
    double x = at.x, y = at.y, seen[2];
    for (int step = 0; step < 4; step++) {
        lens_source(lens, x, y, seen);
        x += at.x - seen[0];
        y += at.y - seen[1];
    }
    const int column = (int)x / PITCH, row = (int)y / PITCH;
    const climg_rect part = part_at(column, row);
    if (column >= PARTS_ACROSS || row >= PARTS_DOWN)
        return 0;
    return share_within(x, part.x, part.width) * share_within(y, part.y, part.height);
}

static double light_at(bench_point at)
{
    const double dx = at.x - BELT_WIDTH / 2.0, dy = at.y - BELT_HEIGHT / 2.0;
    return 1 - 1.4e-7 * (dx * dx + dy * dy);
}

static double reading_at(bench_point at)
{
    static const double tint[2][2] = { { 1, 0.9 }, { 0.9, 0.5 } };
    const double grain = (double)(random_bits((uint64_t)at.y << 32 | (uint64_t)at.x) % 200);
    const bool is_dust = at.x % 197 < 2 && at.y % 151 < 2;
    return (800 + grain + 2200 * (is_dust ? 1 : coverage_at(at))) * tint[at.y % 2][at.x % 2];
}

static void paint_belt(const bench_job *job, const bench_operand *operand, void *pixels)
{
    const bool is_flat_field = operand == &job->operands[FLAT_FIELD];
    bench_point at = { 0 };
    for (at.y = 0; at.y < BELT_HEIGHT; at.y++)
        for (at.x = 0; at.x < BELT_WIDTH; at.x++)
            set_sample(operand, pixels, at,
                       rint(light_at(at) * (is_flat_field ? 1 << FIELD_SHIFT : reading_at(at))));
}

static climg_status develop(climg_image *const *image)
{
    TRY(climg_convert_color(image[PACKED], image[LEVELS], NULL));
    TRY(climg_div(image[LEVELS], image[FLAT_FIELD], image[LEVELS], -FIELD_SHIFT));
    TRY(climg_demosaic(image[LEVELS], image[DEMOSAICED], CLIMG_BAYER_RGGB));
    TRY(climg_measure(image[DEMOSAICED], NULL, image[GAINS], CLIMG_STATISTIC_MEAN));
    TRY(climg_div(image[TARGET_MEANS], image[GAINS], image[GAINS], 0));
    TRY(climg_mul(image[DEMOSAICED], image[GAINS], image[DEMOSAICED], 0));
    TRY(climg_convert(image[DEMOSAICED], image[BALANCED], 1, 0));
    TRY(undistort_by(lens, image[BALANCED], image[BALANCED], NULL));
    return climg_convert_color(image[BALANCED], image[STRAIGHT_GRAY], NULL);
}

static climg_status run_parts(const bench_call *call)
{
    climg_image *gray = call->image[STRAIGHT_GRAY];
    TRY(develop(call->image));
    TRY(climg_clahe(gray, gray, CLAHE_LIMIT, CLAHE_TILES, CLAHE_TILES));
    TRY(climg_threshold_otsu(gray, gray, 255));
    TRY(climg_morphology(gray, gray, CLIMG_MORPH_OPEN, CLIMG_SHAPE_DISC, DISC_SIZE, DISC_SIZE,
                         NULL));
    climg_component parts[2 * PARTS];
    size_t count = 0;
    TRY(climg_components(gray, parts, LENGTH_OF(parts), &count, NULL));
    memset(call->results, 0, COMPONENT_TOTALS * sizeof *call->results);
    call->results[0] = (double)count;
    for (size_t i = 0; i < count && i < LENGTH_OF(parts); i++)
        add_to_totals(call->results, (double)parts[i].area, parts[i].box);
    return CLIMG_OK;
}

/* The disc takes two pixels off each corner. */
static double expect_totals(const bench_job *job, int index)
{
    (void)job;
    double totals[COMPONENT_TOTALS] = { PARTS };
    for (int i = 0; i < PARTS; i++) {
        const climg_rect part = part_at(i % PARTS_ACROSS, i / PARTS_ACROSS);
        add_to_totals(totals, part.width * part.height - 4 * 2, part);
    }
    return totals[index];
}

static void plan_parts(bench_job *job)
{
    job->width = BELT_WIDTH;
    job->height = BELT_HEIGHT;
    job->result_count = COMPONENT_TOTALS;
    job->run = run_parts;
    job->expect_result = expect_totals;
    memcpy(job->args.matrix, lens, sizeof lens);
    const climg_desc levels = job_desc(job), gray = with_type(levels, CLIMG_U8);
    const climg_desc pixel = { 1, 1, CLIMG_RGB, CLIMG_F32, 1 };
    add_input(job, with_layout(levels, CLIMG_RAW12))->paint = paint_belt;
    add_input(job, levels)->paint = paint_belt;
    add_constant(job, pixel, climg_all(MEAN_LEVEL));
    add_virtual(job, pixel);
    add_virtual(job, levels);
    add_virtual(job, with_layout(levels, CLIMG_RGB));
    add_virtual(job, with_layout(gray, CLIMG_RGB));
    add_virtual(job, gray);
}

/* A peer may blur edges otherwise, but not by as much as the smallest part. */
const bench_row parts_rows[] = {
    { "parts", VISION_ROWS, "gray-u16", .plan = plan_parts, .peer_tolerance = 400 },
    { 0 },
};

/* Two whole jobs of machine vision, with sizes of their own. examples/ explains each. */
#include "rows/vision.h"
#include "problem.h"
#include "rows/rows.h"

#include <stdlib.h>

enum { SENSOR_WIDTH = 2448, SENSOR_HEIGHT = 2048, STAIN_PITCH = 200, STAIN_SIDE = 12 };

#define PLANTED_SKEW 1.75

typedef double (*painter)(bench_point at);

static void paint_with(const bench_operand *operand, void *pixels, painter value)
{
    bench_point at = { 0 };
    for (at.y = 0; at.y < operand->desc.height; at.y++)
        for (at.x = 0; at.x < operand->desc.width; at.x++)
            for (at.channel = 0; at.channel < climg_layout_channels(operand->desc.layout);
                 at.channel++)
                set_sample(operand, pixels, at, value(at));
}

static double noise_at(bench_point at, int amplitude)
{
    return (double)(random_bits((uint64_t)at.y << 32 | (uint64_t)at.x) % (uint64_t)amplitude);
}

static double dark_at(bench_point at)
{
    return 100 + noise_at(at, 200);
}

static double flat_at(bench_point at)
{
    return 4096 + abs(at.x - SENSOR_WIDTH / 2);
}

/* In 8 bits, as the sensor sees it. */
static double board_at(double x, double y)
{
    return 120 + 2 * (fabs(fmod(x, 60) - 30) - fabs(fmod(y, 60) - 30));
}

static double raw_at(bench_point at)
{
    return rint(dark_at(at) + board_at(at.x, at.y) * 16 * 4096 / flat_at(at));
}

static double barrel_at(bench_point at)
{
    const double dx = at.x - SENSOR_WIDTH / 2.0, dy = at.y - SENSOR_HEIGHT / 2.0;
    return 2e-8 * (dx * dx + dy * dy);
}

static double map_x_at(bench_point at)
{
    return at.x - (at.x - SENSOR_WIDTH / 2.0) * barrel_at(at);
}

static double map_y_at(bench_point at)
{
    return at.y - (at.y - SENSOR_HEIGHT / 2.0) * barrel_at(at);
}

static bool is_stained(int coordinate)
{
    return (coordinate + STAIN_PITCH - 50) % STAIN_PITCH < STAIN_SIDE;
}

/* The stains and specks are planted in the golden image, where their area is exact. */
static double golden_at(bench_point at)
{
    const bool differs = (is_stained(at.x) && is_stained(at.y)) ||
                         (at.x % STAIN_PITCH == 150 && at.y % STAIN_PITCH == 150);
    at.x += REGION_X;
    at.y += REGION_Y;
    return rint(board_at(map_x_at(at), map_y_at(at))) + (differs ? 60 : 0);
}

static void paint_station(const bench_job *job, const bench_operand *operand, void *pixels)
{
    static const painter painters[] = {
        [RAW] = raw_at,     [DARK] = dark_at,   [FLAT] = flat_at,
        [MAP_X] = map_x_at, [MAP_Y] = map_y_at, [GOLDEN] = golden_at
    };
    paint_with(operand, pixels, painters[operand - job->operands]);
}

static climg_status difference_in_region(climg_image *const *image)
{
    climg_image *region = NULL;
    TRY(climg_image_roi(image[UNDISTORTED_GRAY],
                        (climg_rect){ REGION_X, REGION_Y, REGION_WIDTH, REGION_HEIGHT }, &region));
    const climg_status status = climg_absdiff(region, image[GOLDEN], image[DIFFERENCE]);
    climg_image_release(region);
    return status;
}

static climg_status run_inspection(const bench_call *call)
{
    climg_image *const *image = call->image;
    TRY(climg_sub(image[RAW], image[DARK], image[MOSAIC], 0));
    TRY(climg_mul(image[MOSAIC], image[FLAT], image[MOSAIC], FLAT_SHIFT));
    TRY(climg_demosaic(image[MOSAIC], image[WIDE_RGB], CLIMG_BAYER_RGGB));
    TRY(climg_convert(image[WIDE_RGB], image[NARROW_RGB], 1.0 / 16, 0));
    TRY(climg_remap(image[NARROW_RGB], image[MAP_X], image[MAP_Y], image[UNDISTORTED], NULL));
    TRY(climg_convert_color(image[UNDISTORTED], image[UNDISTORTED_GRAY], NULL));
    TRY(difference_in_region(image));
    TRY(climg_threshold(image[DIFFERENCE], image[MASK], LEAST_DEFECT, 255));
    TRY(climg_erode(image[MASK], image[ERODED], 3, 3, NULL));
    TRY(climg_dilate(image[ERODED], image[OPENED], 3, 3, NULL));
    uint64_t count = 0;
    TRY(climg_count_nonzero(image[OPENED], &count, 1));
    call->results[0] = (double)count;
    return CLIMG_OK;
}

static int stained_length(int length)
{
    int count = 0;
    for (int i = 0; i < length; i++)
        count += is_stained(i);
    return count;
}

static double expect_defects(const bench_job *job, int index)
{
    (void)job, (void)index;
    return stained_length(REGION_WIDTH) * stained_length(REGION_HEIGHT);
}

/* Strokes of 8x24 pixels in lines 60 apart, on the level page. */
static bool is_ink(double x, double y)
{
    if (x < 240 || x >= PAGE_WIDTH - 240 || y < 240 || y >= PAGE_HEIGHT - 240)
        return false;
    const bench_point stroke = { .x = (int)x / 16, .y = (int)y / 60 };
    return (int)y % 60 < 24 && (int)x % 16 < 8 && noise_at(stroke, 5) > 0;
}

static double scan_at(bench_point at)
{
    static double back[6];
    if (back[0] == 0)
        turning_matrix(PAGE_WIDTH, PAGE_HEIGHT, -PLANTED_SKEW, back);
    const bool inked = is_ink(back[0] * at.x + back[1] * at.y + back[2] + 0.5,
                              back[3] * at.x + back[4] * at.y + back[5] + 0.5);
    return (inked ? 40 : 250) + noise_at(at, 5);
}

static void paint_scan(const bench_job *job, const bench_operand *operand, void *pixels)
{
    (void)job;
    paint_with(operand, pixels, scan_at);
}

double *candidate_sums(void)
{
    static double sums[ANGLES * SMALL_HEIGHT];
    return sums;
}

/* With the angles in the inner loop, no addition waits for the one before. */
double levelling_angle(void)
{
    double sums[ANGLES] = { 0 }, squares[ANGLES] = { 0 };
    for (int y = 0; y < SMALL_HEIGHT; y++)
        for (int i = 0; i < ANGLES; i++) {
            const double sum = candidate_sums()[i * SMALL_HEIGHT + y];
            sums[i] += sum;
            squares[i] += sum * sum;
        }
    int best = 0;
    for (int i = 0; i < ANGLES; i++) {
        squares[i] -= sums[i] * sums[i] / SMALL_HEIGHT;
        best = squares[i] > squares[best] ? i : best;
    }
    return candidate_angle(best);
}

static climg_status run_deskew(const bench_call *call)
{
    climg_image *const *image = call->image;
    double matrices[ANGLES][6];
    for (int i = 0; i < ANGLES; i++)
        turning_matrix(SMALL_WIDTH, SMALL_HEIGHT, candidate_angle(i), matrices[i]);
    TRY(climg_convert_color(image[PAGE], image[GRAY_PAGE], NULL));
    TRY(climg_invert(image[GRAY_PAGE], image[INK]));
    TRY(climg_resize(image[INK], image[SMALL],
                     CLIMG_WITH(climg_resize_params, .filter = CLIMG_FILTER_AREA)));
    TRY(climg_affine_batch(image[SMALL], image[TURNED], (const double *)matrices, ANGLES, NULL));
    TRY(climg_row_sums(image[TURNED], candidate_sums(), (size_t)ANGLES * SMALL_HEIGHT));
    call->results[0] = levelling_angle();

    TRY(climg_rotate(image[GRAY_PAGE], image[LEVEL_PAGE], call->results[0],
                     CLIMG_WITH(climg_warp_params, .value = climg_all(255))));
    TRY(climg_box(image[LEVEL_PAGE], image[LOCAL_MEAN], MEAN_WINDOW, MEAN_WINDOW, NULL));
    TRY(climg_sub(image[LOCAL_MEAN], image[CONTRAST], image[LIMIT], 0));
    return climg_compare(image[LEVEL_PAGE], image[LIMIT], image[BINARY_PAGE],
                         CLIMG_COMPARE_GREATER);
}

/* Turning twice blurs the edges of strokes, so those may come out either way. */
static double expect_binary(const bench_job *job, bench_point at)
{
    (void)job;
    int inked = 0;
    for (int corner = 0; corner < 4; corner++)
        inked += is_ink(at.x + (corner % 2 ? 2 : -2), at.y + (corner / 2 ? 2 : -2));
    return inked == 4 ? 0 : inked == 0 ? 255 : (double)NAN;
}

static double expect_angle(const bench_job *job, int index)
{
    (void)job, (void)index;
    return -PLANTED_SKEW;
}

static void plan_inspection(bench_job *job)
{
    job->width = SENSOR_WIDTH;
    job->height = SENSOR_HEIGHT;
    job->result_count = 1;
    job->run = run_inspection;
    job->expect_result = expect_defects;
    const climg_desc raw = job_desc(job), map = with_type(raw, CLIMG_F32);
    const climg_desc gray = with_type(raw, CLIMG_U8), rgb = with_layout(gray, CLIMG_RGB);
    const climg_desc region = { REGION_WIDTH, REGION_HEIGHT, CLIMG_GRAY, CLIMG_U8, 1 };
    const climg_desc descs[] = { raw,    raw,    raw,   map,
                                 map,    region, raw,   with_layout(raw, CLIMG_RGB),
                                 rgb,    rgb,    gray,  region,
                                 region, region, region };
    for (int i = RAW; i <= GOLDEN; i++)
        add_input(job, descs[i])->paint = paint_station;
    for (int i = MOSAIC; i <= OPENED; i++)
        add_virtual(job, descs[i]);
    /* Only the region's part of the maps is needed. */
    job->bytes -= 2 * (climg_desc_bytes(map) - climg_desc_bytes(with_type(region, CLIMG_F32)));
}

static void plan_deskew(bench_job *job)
{
    job->width = PAGE_WIDTH;
    job->height = PAGE_HEIGHT;
    job->result_count = 1;
    job->run = run_deskew;
    job->expect = expect_binary;
    job->expect_result = expect_angle;
    const climg_desc gray = with_layout(job_desc(job), CLIMG_GRAY);
    add_input(job, job_desc(job))->paint = paint_scan;
    add_output(job, gray);
    add_output(job, gray);
    add_virtual(job, gray);
    add_virtual(job, (climg_desc){ SMALL_WIDTH, SMALL_HEIGHT, CLIMG_GRAY, CLIMG_U8, 1 });
    add_virtual(job, (climg_desc){ SMALL_WIDTH, SMALL_HEIGHT, CLIMG_GRAY, CLIMG_U8, ANGLES });
    for (int i = LEVEL_PAGE; i <= LIMIT; i++)
        add_virtual(job, gray);
    add_constant(job, gray, climg_all(INK_CONTRAST));
}

const bench_row vision_rows[] = {
    { "inspection", VISION_ROWS, "gray-u16", .plan = plan_inspection },
    { "deskew", VISION_ROWS, "rgb-u8", .plan = plan_deskew },
    { 0 },
};

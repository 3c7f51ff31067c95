/* Sums over whole images: of the samples, of their squares, and of those that are not zero. */
#include "ops/reduce.h"

#include <climg/statistics.h>

#include <math.h>

#define TOTALS_ON_CPU "ops/statistics/cpu/tile_totals.cl"

static const stage stage_sum = TILE_REDUCTION("sum", "ops/statistics/sum.cl", TOTALS_ON_CPU);
static const stage stage_moments =
    TILE_REDUCTION("mean and deviation", "ops/statistics/moments.cl", TOTALS_ON_CPU);
static const stage stage_count =
    TILE_REDUCTION("count non-zero", "ops/statistics/count_nonzero.cl", TOTALS_ON_CPU);

/* A cell holds one or more sums; `term` picks one. Integers wrap around at 2^64. */
static uint64_t whole_total(const cell_grid *grid, int result, size_t term)
{
    const size_t terms = grid->cell_bytes / sizeof(cl_ulong);
    uint64_t sum = 0;
    for (size_t place = 0; place < grid_places(grid); place++) {
        const size_t cell = cell_index(grid, result, place);
        sum += terms == 0 ? ((const cl_uint *)grid->cells.memory)[cell]
                          : ((const cl_ulong *)grid->cells.memory)[cell * terms + term];
    }
    return sum;
}

static double real_total(const cell_grid *grid, int result, size_t term)
{
    const size_t terms = grid->cell_bytes / sizeof(float_pair);
    const float_pair *pairs = grid->cells.memory;
    double sum = 0;
    for (size_t place = 0; place < grid_places(grid); place++)
        sum += pair_value(pairs[cell_index(grid, result, place) * terms + term]);
    return sum;
}

climg_status climg_sum(const climg_image *src, double *sums, size_t length)
{
    BEGIN_CALL();
    TRY(require_room(src, "sums", sums, length, 1));
    cell_grid grid;
    TRY(reduce_tiles(src, &stage_sum, true, sum_bytes(src->desc.type), &grid));
    for (int i = 0; i < grid.items * grid.channels; i++)
        sums[i] = type_of(src->desc.type)->is_float ? real_total(&grid, i, 0)
                                                    : (double)(int64_t)whole_total(&grid, i, 0);
    grid_release(&grid);
    return CLIMG_OK;
}

climg_status climg_count_nonzero(const climg_image *src, uint64_t *counts, size_t length)
{
    BEGIN_CALL();
    TRY(require_room(src, "counts", counts, length, 1));
    cell_grid grid;
    TRY(reduce_tiles(src, &stage_count, false, sizeof(cl_uint), &grid));
    for (int i = 0; i < grid.items * grid.channels; i++)
        counts[i] = whole_total(&grid, i, 0);
    grid_release(&grid);
    return CLIMG_OK;
}

enum { SAMPLES, SQUARES, MOMENT_TERMS };

typedef struct moments {
    double mean, variance;
} moments;

/* About the integer next to the mean, the sum of squares is exact and nothing cancels. */
static moments whole_moments(const cell_grid *grid, int result, int64_t pixels)
{
    const int64_t sum = (int64_t)whole_total(grid, result, SAMPLES);
    const double count = (double)pixels, mean = (double)sum / count;
    const int64_t pivot = llround(mean), excess = sum - pivot * pixels;
    const uint64_t wrapped =
        whole_total(grid, result, SQUARES) - (uint64_t)pivot * (uint64_t)(sum + excess);

    /* A rough sum tells how often that has wrapped, which takes 2^34 pixels or more. */
    const cl_ulong *terms = grid->cells.memory;
    double rough = -(double)pivot * (double)(sum + excess);
    for (size_t place = 0; place < grid_places(grid); place++)
        rough += (double)terms[cell_index(grid, result, place) * MOMENT_TERMS + SQUARES];
    const double squares = (double)wrapped + 0x1p64 * round((rough - (double)wrapped) / 0x1p64);

    const double offset = (double)excess / count;
    return (moments){ mean, squares / count - offset * offset };
}

/* A variance below the sums' own error is taken as 0, so that a flat image has no deviation. */
static moments real_moments(const cell_grid *grid, int result, int64_t pixels)
{
    const double mean = real_total(grid, result, SAMPLES) / (double)pixels;
    const double variance = real_total(grid, result, SQUARES) / (double)pixels - mean * mean;
    return (moments){ mean, variance < 0x1p-41 * mean * mean ? 0 : variance };
}

climg_status climg_mean_deviation(const climg_image *src, double *means, double *deviations,
                                  size_t length)
{
    BEGIN_CALL();
    REQUIRE(means || deviations, "means and deviations are both NULL");
    TRY(require_room(src, means ? "means" : "deviations", means ? means : deviations, length, 1));
    cell_grid grid;
    TRY(reduce_tiles(src, &stage_moments, true, MOMENT_TERMS * sizeof(cl_long), &grid));

    const int64_t pixels = (int64_t)src->desc.width * src->desc.height;
    for (int i = 0; i < grid.items * grid.channels; i++) {
        const moments found = type_of(src->desc.type)->is_float ? real_moments(&grid, i, pixels)
                                                                : whole_moments(&grid, i, pixels);
        if (means)
            means[i] = found.mean;
        if (deviations)
            deviations[i] = sqrt(found.variance);
    }
    grid_release(&grid);
    return CLIMG_OK;
}

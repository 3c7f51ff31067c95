/* The mean and deviation, from the sums of the samples and of their squares. */
#include "ops/reduce.h"
#include "ops/rescale.h"

#include <climg/statistics.h>

#include <math.h>
#include <stdlib.h>

static const stage stage_moments =
    TILE_REDUCTION("mean and deviation", "ops/statistics/moments.cl", TOTALS_ON_CPU);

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

static moments real_moments(const cell_grid *grid, int result, int64_t pixels)
{
    const double mean = real_total(grid, result, SAMPLES) / (double)pixels;
    return (moments){ mean, real_total(grid, result, SQUARES) / (double)pixels - mean * mean };
}

/* One pass over src. *count becomes the number of results. */
static climg_status measure(const climg_image *src, moments *found, int *count)
{
    cell_grid grid;
    TRY(reduce_tiles(src, &stage_moments, true, MOMENT_TERMS * sizeof(cl_long), &grid));
    const int64_t pixels = (int64_t)src->desc.width * src->desc.height;
    *count = grid.items * grid.channels;
    for (int i = 0; i < *count; i++)
        found[i] = type_of(src->desc.type)->is_float ? real_moments(&grid, i, pixels)
                                                     : whole_moments(&grid, i, pixels);
    grid_release(&grid);
    return CLIMG_OK;
}

static const rescaling as_it_is = { 1, 0 };

static double mean_square(moments self)
{
    return self.variance + self.mean * self.mean;
}

/* For samples whose squares overflow f32, or have errors that are denormal. */
static rescaling into_range(moments found)
{
    const double square = mean_square(found);
    return (rescaling){ !isfinite(square) ? 0x1p-72F : square < 0x1p-60 ? 0x1p72F : 1, 0 };
}

/* A variance far below the mean square is lost in that sum's error. About the mean, none is. */
static rescaling about_the_mean(moments found)
{
    const double square = mean_square(found);
    if (!(found.variance < 0x1p-20 * square))
        return as_it_is;
    const double scale = fmin(ldexp(0x1p20, -ilogb(found.mean)), 0x1p120);
    return (rescaling){ (float)scale, (float)(found.mean * scale) };
}

static bool changes_samples(rescaling self)
{
    return self.scale != 1 || self.pivot != 0;
}

/* Each array has an element for each channel of each item. */
typedef struct measurement {
    moments *found, *again;
    rescaling *each;
    int count; /* of those that were computed */
} measurement;

/* Measures again whatever `choose` wants rescaled. */
static climg_status refine(const climg_image *src, rescaling choose(moments), measurement *self)
{
    bool is_needed = false;
    for (int i = 0; i < self->count; i++) {
        self->each[i] = choose(self->found[i]);
        is_needed |= changes_samples(self->each[i]);
    }
    if (!is_needed)
        return CLIMG_OK;
    climg_image moved;
    climg_status status = rescale(src, self->each, &moved);
    if (status == CLIMG_OK)
        status = measure(&moved, self->again, &self->count);
    temporary_discard(&moved);
    for (int i = 0; i < self->count && status == CLIMG_OK; i++) {
        const double scale = self->each[i].scale, pivot = self->each[i].pivot;
        if (changes_samples(self->each[i]))
            self->found[i] = (moments){ (self->again[i].mean + pivot) / scale,
                                        self->again[i].variance / (scale * scale) };
    }
    return status;
}

static climg_status report(const climg_image *src, measurement *self, double *means,
                           double *deviations)
{
    TRY(measure(src, self->found, &self->count));
    if (src->desc.type == CLIMG_F32)
        TRY(refine(src, into_range, self));
    if (type_of(src->desc.type)->is_float)
        TRY(refine(src, about_the_mean, self));
    for (int i = 0; i < self->count; i++) {
        if (means)
            means[i] = self->found[i].mean;
        if (deviations)
            deviations[i] = sqrt(self->found[i].variance);
    }
    return CLIMG_OK;
}

climg_status climg_mean_deviation(const climg_image *src, double *means, double *deviations,
                                  size_t length)
{
    BEGIN_CALL();
    REQUIRE(means || deviations, "means and deviations are both NULL");
    TRY(require_room(src, means ? "means" : "deviations", means ? means : deviations, length, 1));
    const size_t count = result_count(src->desc);
    measurement self = { calloc(count, sizeof(moments)), calloc(count, sizeof(moments)),
                         calloc(count, sizeof(rescaling)), 0 };
    const climg_status status = self.found && self.again && self.each
                                    ? report(src, &self, means, deviations)
                                    : FAIL_NO_MEMORY();
    free(self.found);
    free(self.again);
    free(self.each);
    return status;
}

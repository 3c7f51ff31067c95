#include "ops/resample_weights.h"

#include <math.h>
#include <string.h>

/* The twin is in cl/ops/resample/axis.cl. */
enum { MOST_PLAIN_TAPS = 64 };

static int radius_of(climg_filter filter)
{
    return filter == CLIMG_FILTER_LANCZOS ? 3 : filter == CLIMG_FILTER_CUBIC ? 2 : 1;
}

static double filter_at(climg_filter filter, double distance)
{
    const double d = fabs(distance), angle = 3.141592653589793 * d;
    if (d >= radius_of(filter) || d == floor(d))
        return d == 0;
    if (filter == CLIMG_FILTER_LANCZOS)
        return 3 * sin(angle) * sin(angle / 3) / (angle * angle);
    if (filter == CLIMG_FILTER_CUBIC)
        return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : -0.5 * (d - 1) * (d - 2) * (d - 2);
    return 1 - d;
}

/* Lengths along the source are whole numbers of this many parts of a sample, so that which taps a
   sample takes never depends on rounding. */
static int64_t sample_length(const resampled_axis *axis)
{
    return 4 * (int64_t)axis->count;
}

/* The length that the filter takes as a distance of 1. */
static int64_t filter_unit(const resampled_axis *axis)
{
    return axis->antialias && axis->size > axis->count ? 4 * (int64_t)axis->size
                                                       : sample_length(axis);
}

static int64_t position_of(const resampled_axis *axis, int64_t d)
{
    if (axis->aligns_as_npp)
        return 4 * d * axis->size - (axis->count > axis->size ? axis->count : 0);
    return (4 * d + 2) * axis->size - 2 * (int64_t)axis->count;
}

static int64_t divide_down(int64_t a, int64_t b)
{
    return a / b - (a % b < 0);
}

static int common_factor(int a, int b)
{
    while (b) {
        const int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* The most taps that a sample has, counting those past the edges. */
static int widest_reach(const resampled_axis *axis)
{
    if (axis->filter == CLIMG_FILTER_AREA)
        return (axis->size - common_factor(axis->size, axis->count) + 2 * axis->count - 1) /
               axis->count;
    return (int)((filter_unit(axis) * 2 * radius_of(axis->filter) - 1) / sample_length(axis) + 1);
}

static int first_tap(const resampled_axis *axis, int64_t d)
{
    if (axis->filter == CLIMG_FILTER_AREA)
        return (int)(d * axis->size / axis->count);
    const int64_t start = position_of(axis, d) - radius_of(axis->filter) * filter_unit(axis);
    return (int)divide_down(start, sample_length(axis)) + 1;
}

/* Of source sample i in sample d, before normalising. */
static double weight_of(const resampled_axis *axis, int64_t d, int64_t i)
{
    if (axis->filter == CLIMG_FILTER_AREA) {
        const double from = fmax((double)(i * axis->count), (double)(d * axis->size));
        const double to = fmin((double)((i + 1) * axis->count), (double)((d + 1) * axis->size));
        return fmax(to - from, 0);
    }
    if (axis->antialias && (i < 0 || i >= axis->size))
        return 0;
    return filter_at(axis->filter, (double)(i * sample_length(axis) - position_of(axis, d)) /
                                       (double)filter_unit(axis));
}

static int clamped(int v, int highest)
{
    return v < 0 ? 0 : v > highest ? highest : v;
}

int axis_taps(const resampled_axis *axis)
{
    return clamped(widest_reach(axis), axis->size);
}

void axis_fill(const resampled_axis *axis, int32_t *firsts, float *weights)
{
    const int reach = widest_reach(axis), taps = axis_taps(axis);
    const size_t stride = (size_t)axis->count;
    memset(weights, 0, (size_t)taps * stride * sizeof *weights);
    for (int d = 0; d < axis->count; d++, weights++) {
        const int from = first_tap(axis, d), first = clamped(from, axis->size - taps);
        double total = 0;
        /* A tap past the edge adds its weight to the edge's. */
        for (int i = from; i < from + reach; i++) {
            const double weight = weight_of(axis, d, i);
            weights[(size_t)(clamped(i, axis->size - 1) - first) * stride] += (float)weight;
            total += weight;
        }
        for (size_t k = 0; k < (size_t)taps; k++)
            weights[k * stride] = (float)((double)weights[k * stride] / total);
        firsts[d] = axis->origin + first;
    }
}

void axis_shorten(const resampled_axis *axis, float *weights)
{
    const size_t taps = (size_t)axis_taps(axis), stride = (size_t)axis->count;
    for (size_t d = 0; d < stride && taps <= MOST_PLAIN_TAPS; d++) {
        double wanted = 0, given = 0;
        for (size_t k = 0; k < taps; k++) {
            wanted += (double)weights[k * stride + d];
            const double rounded = rint(wanted * 0x1p14) * 0x1p-14;
            weights[k * stride + d] = (float)(rounded - given);
            given = rounded;
        }
    }
}

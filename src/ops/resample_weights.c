#include "ops/resample_weights.h"

#include <math.h>
#include <string.h>

/* The twin is in cl/ops/resample/axis.cl. */
enum { MOST_PLAIN_TAPS = 64 };

resampled_axis axis_of(const weights_key *key, int index)
{
    const climg_rect rect = key->rects[index / 2];
    const bool is_down = index % 2;
    const sample_grid given = (sample_grid)(is_down ? key->down : key->across);
    const bool is_untouched = given == GRID_UNTOUCHED;
    const sample_grid grid = is_untouched ? GRID_PIXELS : given;
    const int pixels = is_down ? key->height : key->width;
    return (resampled_axis){ .key = key,
                             .filter =
                                 is_untouched ? CLIMG_FILTER_LINEAR : (climg_filter)key->filter,
                             .grid = grid,
                             .origin = is_down ? rect.y : rect.x,
                             .size = is_down ? rect.height : rect.width,
                             .pixels = pixels,
                             .count = grid == GRID_PIXELS ? pixels : (pixels + 1) / 2 };
}

int filter_radius(climg_filter filter)
{
    return filter == CLIMG_FILTER_LANCZOS ? 3 : filter == CLIMG_FILTER_CUBIC ? 2 : 1;
}

/* Mitchell and Netravali's cubic is Keys' with a = -c, plus b times a correction. */
static double cubic_at(double b, double c, double d)
{
    if (d < 1)
        return ((2 - c) * d - (3 - c)) * d * d + 1 + b * ((2 - 1.5 * d) * d * d - 1.0 / 3);
    return -c * (d - 1) * (d - 2) * (d - 2) + b / 6 * (2 - d) * (2 - d) * (2 - d);
}

double filter_at(const resampled_axis *axis, double distance)
{
    const double d = fabs(distance), angle = 3.141592653589793 * d;
    if (d >= filter_radius(axis->filter))
        return 0;
    if (axis->filter == CLIMG_FILTER_CUBIC)
        return cubic_at(axis->key->b, axis->key->c, d);
    if (d == floor(d))
        return d == 0;
    if (axis->filter == CLIMG_FILTER_LANCZOS)
        return 3 * sin(angle) * sin(angle / 3) / (angle * angle);
    /* Pillow's constants are floats. */
    if (axis->filter == CLIMG_FILTER_HAMMING)
        return sin(angle) / angle * ((double)0.54f + (double)0.46f * cos(angle));
    return 1 - d;
}

static int pixels_a_sample(const resampled_axis *axis)
{
    return axis->grid == GRID_PIXELS ? 1 : 2;
}

static int source_samples(const resampled_axis *axis)
{
    const int each = pixels_a_sample(axis);
    return (axis->origin + axis->size - 1) / each - axis->origin / each + 1;
}

/* Lengths along the source are whole numbers of this many parts of a sample, so that which taps a
   sample takes never depends on rounding. */
static int64_t sample_length(const resampled_axis *axis)
{
    const bool joins_corners = axis->key->align == CLIMG_ALIGN_CORNERS && axis->pixels > 1;
    return 8 * (int64_t)(axis->pixels - joins_corners) * pixels_a_sample(axis);
}

/* From one result's position to the next. */
static int64_t spacing_of(const resampled_axis *axis)
{
    const int64_t size = axis->key->align != CLIMG_ALIGN_CORNERS ? axis->size
                         : axis->pixels > 1                      ? axis->size - 1
                                                                 : 0;
    return 8 * size * pixels_a_sample(axis);
}

/* The length that the filter takes as a distance of 1. */
static int64_t filter_unit(const resampled_axis *axis)
{
    const int64_t spacing = spacing_of(axis), length = sample_length(axis);
    return axis->key->antialias && spacing > length ? spacing : length;
}

/* From the first source sample. */
static int64_t position_of(const resampled_axis *axis, int64_t d)
{
    const int each = pixels_a_sample(axis);
    const int64_t pixel = sample_length(axis) / each, step = spacing_of(axis) / each;
    const int64_t centred = (step - pixel) / 2;
    const int64_t start = axis->key->align == CLIMG_ALIGN_CENTER                ? centred
                          : axis->key->align == CLIMG_ALIGN_NPP && step < pixel ? -pixel / 4
                                                                                : 0;
    return d * each * step + start + axis->origin % each * pixel +
           (axis->grid == GRID_MIDWAY ? centred : 0);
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
    if (axis->filter == CLIMG_FILTER_AREA) {
        const int spared = axis->grid == GRID_PIXELS ? common_factor(axis->size, axis->pixels) : 0;
        return (axis->size - spared + 2 * axis->pixels - 1) / axis->pixels;
    }
    const int64_t width = filter_unit(axis) * 2 * filter_radius(axis->filter);
    return (int)((width - 1) / sample_length(axis) + 1);
}

/* Where the area of sample d starts, if source sample 0's starts at 0. */
static int64_t area_start(const resampled_axis *axis, int64_t d)
{
    return position_of(axis, d) + (sample_length(axis) - spacing_of(axis)) / 2;
}

static int first_tap(const resampled_axis *axis, int64_t d)
{
    if (axis->filter == CLIMG_FILTER_AREA)
        return (int)divide_down(area_start(axis, d), sample_length(axis));
    const int64_t start = position_of(axis, d) - filter_radius(axis->filter) * filter_unit(axis);
    return (int)divide_down(start, sample_length(axis)) + 1;
}

/* Of source sample i in sample d, before normalising. */
static double weight_of(const resampled_axis *axis, int64_t d, int64_t i)
{
    const int64_t length = sample_length(axis);
    if (axis->filter == CLIMG_FILTER_AREA) {
        const int64_t start = area_start(axis, d);
        const double from = fmax((double)(i * length), (double)start);
        const double to = fmin((double)((i + 1) * length), (double)(start + spacing_of(axis)));
        return fmax(to - from, 0);
    }
    if (axis->key->antialias && (i < 0 || i >= source_samples(axis)))
        return 0;
    return filter_at(axis, (double)(i * length - position_of(axis, d)) / (double)filter_unit(axis));
}

static int clamped(int v, int highest)
{
    return v < 0 ? 0 : v > highest ? highest : v;
}

int axis_taps(const resampled_axis *axis)
{
    return clamped(widest_reach(axis), source_samples(axis));
}

void axis_fill(const resampled_axis *axis, int32_t *firsts, float *weights)
{
    const int reach = widest_reach(axis), taps = axis_taps(axis), samples = source_samples(axis);
    const size_t stride = (size_t)axis->count;
    memset(weights, 0, (size_t)taps * stride * sizeof *weights);
    for (int d = 0; d < axis->count; d++, weights++) {
        const int from = first_tap(axis, d), first = clamped(from, samples - taps);
        double total = 0;
        /* A tap past the edge adds its weight to the edge's. */
        for (int i = from; i < from + reach; i++) {
            const double weight = weight_of(axis, d, i);
            weights[(size_t)(clamped(i, samples - 1) - first) * stride] += (float)weight;
            total += weight;
        }
        for (size_t k = 0; k < (size_t)taps; k++)
            weights[k * stride] = (float)((double)weights[k * stride] / total);
        firsts[d] = axis->origin / pixels_a_sample(axis) + first;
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

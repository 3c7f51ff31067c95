#include "catalog/reference/tallies.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* The second source, if there is one, is a mask. */
static bool is_chosen(const trial *t, place at)
{
    return !t->src[1].channels || *picture_read(&t->src[1], at) != 0;
}

/* Runs its statement for each chosen sample v of the source, at `at` in channel c. Counted over the
   whole batch, that is channel n. */
#define FOR_ALL_SAMPLES(src, statement)                                                            \
    for (place at = { 0 }; at.item < (src)->desc.count; at.item++)                                 \
        for (at.y = 0; at.y < (src)->desc.height; at.y++)                                          \
            for (at.x = 0; at.x < (src)->desc.width; at.x++) {                                     \
                const int taken = is_chosen(t, at) ? (src)->channels : 0;                          \
                const double *pixel = picture_read(src, at);                                       \
                for (int c = 0, n = at.item * (src)->channels; c < taken; c++, n++) {              \
                    const double v = pixel[c];                                                     \
                    statement;                                                                     \
                }                                                                                  \
            }

static size_t channel_count(const picture *src)
{
    return (size_t)src->desc.count * (size_t)src->channels;
}

/* Until settle_sums, a leeway is the sum of the sizes. */
static void add_to(estimate *sum, double v)
{
    sum->value += v;
    sum->leeway += isfinite(v) ? fabs(v) : 0;
}

/* A sum that may have overflowed f32 on the way can be anything. */
static void settle_sums(const picture *src, estimate *sums, int lines)
{
    for (estimate *sum = sums; sum < sums + channel_count(src) * (size_t)lines; sum++)
        sum->leeway = !type_is_float(src->desc.type) ? 0
                      : sum->leeway > FLT_MAX / 2    ? INFINITY
                                                     : 1e-11 * sum->leeway;
}

void tally_sums(const trial *t, estimate *results)
{
    FOR_ALL_SAMPLES(t->src, add_to(&results[n], v));
    settle_sums(t->src, results, 1);
}

void tally_rows(const trial *t, estimate *results)
{
    const int lines = t->src->desc.height;
    FOR_ALL_SAMPLES(t->src, add_to(&results[(at.item * lines + at.y) * t->src->channels + c], v));
    settle_sums(t->src, results, lines);
}

void tally_columns(const trial *t, estimate *results)
{
    const int lines = t->src->desc.width;
    FOR_ALL_SAMPLES(t->src, add_to(&results[(at.item * lines + at.x) * t->src->channels + c], v));
    settle_sums(t->src, results, lines);
}

void tally_moments(const trial *t, estimate *results)
{
    const size_t count = channel_count(t->src);
    const bool is_float = type_is_float(t->src->desc.type);
    estimate *means = results, *deviations = results + count;
    double *largest = zeroed(2 * count * sizeof *largest), *pixels = largest + count;
    FOR_ALL_SAMPLES(t->src,
                    (means[n].value += v, pixels[n]++, largest[n] = fmax(largest[n], fabs(v))));
    for (size_t n = 0; n < count; n++)
        means[n].value /= pixels[n];
    FOR_ALL_SAMPLES(t->src, deviations[n].value += (v - means[n].value) * (v - means[n].value));
    for (size_t n = 0; n < count; n++) {
        const double deviation = deviations[n].value = sqrt(deviations[n].value / pixels[n]);
        if (pixels[n] == 0)
            continue;
        const bool is_huge = largest[n] >= 1e15;
        means[n].leeway = is_huge || isnan(deviation) ? INFINITY : is_float * 1e-11 * largest[n];
        if (!isnan(deviation) && is_huge)
            deviations[n].leeway = INFINITY;
        else if (deviation > 0)
            deviations[n].leeway = 1e-10 * (is_float ? largest[n] : deviation);
    }
    free(largest);
}

static bool is_less(double a, double b)
{
    return a < b || (isnan(b) && !isnan(a));
}

static void consider(const trial *t, estimate *best, bool is_first, bool wants_greatest, double v,
                     place at)
{
    if (!is_first && !(wants_greatest ? is_less(best->value, v) : is_less(v, best->value)))
        return;
    best->value = v;
    if (t->args.places) {
        best[1].value = at.x;
        best[2].value = at.y;
    }
}

void tally_extrema(const trial *t, estimate *results)
{
    const size_t each = t->args.places ? 3 : 1;
    estimate *greatest = results + each * channel_count(t->src);
    for (size_t i = 0; i < 2 * each * channel_count(t->src); i++)
        results[i].value = i % each == 0 ? (double)NAN : -1;
    bool *is_seen = zeroed(channel_count(t->src) * sizeof *is_seen);
    FOR_ALL_SAMPLES(t->src, (consider(t, results + each * (size_t)n, !is_seen[n], false, v, at),
                             consider(t, greatest + each * (size_t)n, !is_seen[n], true, v, at),
                             is_seen[n] = true));
    free(is_seen);
}

void tally_nonzero(const trial *t, estimate *results)
{
    FOR_ALL_SAMPLES(t->src, results[n].value += v != 0);
}

static double edge(const op_args *a, int bin)
{
    if (a->edges)
        return a->edges[bin];
    return bin == a->bins ? a->high : a->low + (a->high - a->low) * bin / a->bins;
}

/* Bisects for the last edge that v reaches. */
static void count_in_bin(const op_args *a, estimate *bins, double v)
{
    int first = 0;
    for (int end = a->bins; end - first > 1;) {
        const int middle = (first + end) / 2;
        *(v >= edge(a, middle) ? &first : &end) = middle;
    }
    bins[first].value += v >= edge(a, 0) && v < edge(a, a->bins);
}

void tally_bins(const trial *t, estimate *results)
{
    FOR_ALL_SAMPLES(t->src, count_in_bin(&t->args, results + (ptrdiff_t)n * t->args.bins, v));
}

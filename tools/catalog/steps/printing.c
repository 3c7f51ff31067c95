#include "catalog/steps/printing.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINE_SIZE = 320 };

typedef struct line {
    char chars[LINE_SIZE];
    int length;
} line;

#define APPEND(to, ...)                                                                            \
    ((to).length +=                                                                                \
     snprintf((to).chars + (to).length, (size_t)(LINE_SIZE - (to).length), __VA_ARGS__))

static size_t channels_of(const step *s)
{
    return (size_t)climg_layout_channels(s->desc.layout);
}

static size_t result_count(const step *s, int each)
{
    return channels_of(s) * (size_t)s->desc.count * (size_t)each;
}

/* A NULL from here is refused by the call that it is passed to. */
static void *new_results(step *s, size_t count, size_t size)
{
    void *results = calloc(count, size);
    if (!results)
        (void)step_refuse(s, "there is no memory for %zu results", count);
    return results;
}

static line line_for(const step *s, size_t item, const char *name)
{
    line out = { "", 0 };
    if (s->desc.count > 1)
        APPEND(out, "item %zu ", item);
    APPEND(out, "%s", name);
    return out;
}

/* Whole numbers keep every digit. A NaN's sign differs between devices, so it is left out. */
static void append_number(line *to, double value)
{
    if (value == rint(value) && fabs(value) < 0x1p63)
        APPEND(*to, " %" PRId64, (int64_t)value);
    else
        APPEND(*to, " %.9g", isnan(value) ? fabs(value) : value);
}

/* Prints `lines` lines for each item, numbered if is_list. */
static void print_numbers(const step *s, const char *name, const double *values, int lines,
                          bool is_list)
{
    for (size_t item = 0; item < (size_t)s->desc.count; item++)
        for (int i = 0; i < lines; i++) {
            line out = line_for(s, item, name);
            if (is_list)
                APPEND(out, " %d", i);
            APPEND(out, ":");
            for (size_t c = 0; c < channels_of(s); c++)
                append_number(&out, *values++);
            step_print(s, "%s", out.chars);
        }
}

/* Converting a file of another type to u8 could round a sample to 0. */
const climg_image *step_mask(step *s)
{
    if (!step_has(s, "mask"))
        return NULL;
    return step_as_mask(s, step_file(s, "mask", CLIMG_LAYOUT_NONE, CLIMG_TYPE_NONE));
}

typedef climg_status (*summing_call)(const climg_image *src, const climg_image *mask, double *sums,
                                     size_t length);

/* lines is 0 for one sum over the whole image. */
static climg_status print_sums(step *s, const char *name, summing_call call, int lines)
{
    const size_t length = result_count(s, lines ? lines : 1);
    double *sums = new_results(s, length, sizeof *sums);
    const climg_status status = call(s->src, step_mask(s), sums, length);
    if (status == CLIMG_OK)
        print_numbers(s, name, sums, lines ? lines : 1, lines > 0);
    free(sums);
    return status;
}

climg_status step_sum(step *s)
{
    return print_sums(s, "sum", climg_sum_masked, 0);
}

climg_status step_row_sums(step *s)
{
    return print_sums(s, "row", climg_row_sums_masked, s->desc.height);
}

climg_status step_column_sums(step *s)
{
    return print_sums(s, "column", climg_column_sums_masked, s->desc.width);
}

climg_status step_mean(step *s)
{
    const size_t length = result_count(s, 1);
    double *means = new_results(s, 2 * length, sizeof *means);
    const climg_status status = climg_mean_deviation_masked(s->src, step_mask(s), means,
                                                            means ? means + length : NULL, length);
    if (status == CLIMG_OK && means) {
        print_numbers(s, "mean", means, 1, false);
        print_numbers(s, "deviation", means + length, 1, false);
    }
    free(means);
    return status;
}

static void print_extrema(const step *s, const char *name, const climg_extremum *found)
{
    for (size_t item = 0; item < (size_t)s->desc.count; item++) {
        line out = line_for(s, item, name);
        for (size_t c = 0; c < channels_of(s); c++, found++) {
            append_number(&out, found->value);
            if (found->x >= 0)
                APPEND(out, " at %d,%d", found->x, found->y);
        }
        step_print(s, "%s", out.chars);
    }
}

climg_status step_extrema(step *s)
{
    const size_t length = result_count(s, 1);
    climg_extremum *least = new_results(s, 2 * length, sizeof *least);
    const climg_status status =
        climg_extrema_masked(s->src, step_mask(s), least, least ? least + length : NULL, length);
    if (status == CLIMG_OK && least) {
        print_extrema(s, "least:", least);
        print_extrema(s, "greatest:", least + length);
    }
    free(least);
    return status;
}

/* Ends a line with one count from each channel's run of `stride`. */
static void print_counts(const step *s, line out, const uint64_t *counts, size_t stride)
{
    for (size_t c = 0; c < channels_of(s); c++)
        APPEND(out, " %" PRIu64, counts[c * stride]);
    step_print(s, "%s", out.chars);
}

climg_status step_count(step *s)
{
    const size_t length = result_count(s, 1);
    uint64_t *counts = new_results(s, length, sizeof *counts);
    const climg_status status = climg_count_nonzero_masked(s->src, step_mask(s), counts, length);
    for (size_t item = 0; status == CLIMG_OK && item < (size_t)s->desc.count; item++)
        print_counts(s, line_for(s, item, "count:"), counts + item * channels_of(s), 1);
    free(counts);
    return status;
}

void check_histogram(step *s)
{
    const double low = step_number(s, "low"), high = step_number(s, "high");
    if (step_has(s, "low") && step_has(s, "high") && high <= low)
        step_refuse(s, "high is %g, but must be above low, which is %g", high, low);
    const option_value *edges = step_list(s, "edges");
    if (edges->count && (step_has(s, "bins") || step_has(s, "low") || step_has(s, "high")))
        step_refuse(s, "edges sets the bins, so leave out bins, low and high");
    for (int i = 1; i < edges->count; i++)
        if (edges->numbers[i] <= edges->numbers[i - 1])
            step_refuse(s, "the edge %g follows %g, but edges must rise", edges->numbers[i],
                        edges->numbers[i - 1]);
}

static climg_histogram_params bins_of(const step *s)
{
    const option_value *edges = step_list(s, "edges");
    if (edges->count)
        return *CLIMG_WITH(climg_histogram_params, .bins = edges->count - 1,
                           .edges = edges->numbers);
    /* The default range takes in white, which for floats needs the next one above it. */
    const double white = climg_type_white(s->desc.type);
    const double top = white > 1 ? white + 1 : 1 + (double)FLT_EPSILON;
    const double bottom = s->desc.type == CLIMG_S16 || s->desc.type == CLIMG_S32 ? -top : 0;
    const double low = step_has(s, "low") ? step_number(s, "low") : bottom;
    const double high = step_has(s, "high") ? step_number(s, "high") : top;
    return *CLIMG_WITH(climg_histogram_params, .bins = step_int(s, "bins"), .low = low,
                       .high = high);
}

climg_status step_histogram(step *s)
{
    const climg_histogram_params params = bins_of(s);
    const int bins = params.bins;
    const size_t length = result_count(s, bins), item_length = channels_of(s) * (size_t)bins;
    uint64_t *counts = new_results(s, length, sizeof *counts);
    const climg_status status =
        climg_histogram_masked(s->src, step_mask(s), counts, length, &params);
    for (size_t item = 0; status == CLIMG_OK && item < (size_t)s->desc.count; item++)
        for (int bin = 0; bin < bins; bin++) {
            line out = line_for(s, item, "from");
            append_number(&out, params.edges
                                    ? params.edges[bin]
                                    : params.low + (params.high - params.low) * bin / bins);
            APPEND(out, ":");
            print_counts(s, out, counts + item * item_length + bin, (size_t)bins);
        }
    free(counts);
    return status;
}

climg_status step_otsu(step *s)
{
    climg_desc desc = { 1, 1, s->desc.layout, s->desc.type, s->desc.count };
    climg_image *level = step_temporary(s, desc);
    const size_t length = result_count(s, 1);
    double *levels = new_results(s, length, sizeof *levels);
    climg_status status = climg_otsu_level(s->src, step_mask(s), level);
    if (status == CLIMG_OK)
        status = climg_sum(level, levels, length);
    if (status == CLIMG_OK && levels)
        print_numbers(s, "level", levels, 1, false);
    free(levels);
    return status;
}

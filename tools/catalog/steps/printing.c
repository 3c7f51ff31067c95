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

typedef climg_status (*summing_call)(const climg_image *src, double *sums, size_t length);

/* lines is 0 for one sum over the whole image. */
static climg_status print_sums(step *s, const char *name, summing_call call, int lines)
{
    const size_t length = result_count(s, lines ? lines : 1);
    double *sums = new_results(s, length, sizeof *sums);
    const climg_status status = call(s->src, sums, length);
    if (status == CLIMG_OK)
        print_numbers(s, name, sums, lines ? lines : 1, lines > 0);
    free(sums);
    return status;
}

climg_status step_sum(step *s)
{
    return print_sums(s, "sum", climg_sum, 0);
}

climg_status step_row_sums(step *s)
{
    return print_sums(s, "row", climg_row_sums, s->desc.height);
}

climg_status step_column_sums(step *s)
{
    return print_sums(s, "column", climg_column_sums, s->desc.width);
}

climg_status step_mean(step *s)
{
    const size_t length = result_count(s, 1);
    double *means = new_results(s, 2 * length, sizeof *means);
    const climg_status status =
        climg_mean_deviation(s->src, means, means ? means + length : NULL, length);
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
            APPEND(out, " at %d,%d", found->x, found->y);
        }
        step_print(s, "%s", out.chars);
    }
}

climg_status step_extrema(step *s)
{
    const size_t length = result_count(s, 1);
    climg_extremum *least = new_results(s, 2 * length, sizeof *least);
    const climg_status status = climg_extrema(s->src, least, least ? least + length : NULL, length);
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
    const climg_status status = climg_count_nonzero(s->src, counts, length);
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
}

climg_status step_histogram(step *s)
{
    /* The default range takes in white, which for floats needs the next one above it. */
    const double white = climg_type_white(s->desc.type);
    const double top = white > 1 ? white + 1 : 1 + (double)FLT_EPSILON;
    const double bottom = s->desc.type == CLIMG_S16 ? -top : 0;
    const double low = step_has(s, "low") ? step_number(s, "low") : bottom;
    const double high = step_has(s, "high") ? step_number(s, "high") : top;
    const int bins = step_int(s, "bins");

    const size_t length = result_count(s, bins), item_length = channels_of(s) * (size_t)bins;
    uint64_t *counts = new_results(s, length, sizeof *counts);
    const climg_status status = climg_histogram(s->src, counts, length, bins, low, high);
    for (size_t item = 0; status == CLIMG_OK && item < (size_t)s->desc.count; item++)
        for (int bin = 0; bin < bins; bin++) {
            line out = line_for(s, item, "from");
            append_number(&out, low + (high - low) * bin / bins);
            APPEND(out, ":");
            print_counts(s, out, counts + item * item_length + bin, (size_t)bins);
        }
    free(counts);
    return status;
}

/* Numbers that describe an image. Calls give all of them as doubles. */
#include "catalog/op.h"
#include "catalog/reference/tallies.h"
#include "catalog/steps/printing.h"

#include <stdlib.h>
#include <string.h>

static climg_status call_sum(const op_args *a, climg_image *const *src, climg_image *dst)
{
    (void)dst;
    return climg_sum(src[0], a->results, a->length);
}

static climg_status call_rows(const op_args *a, climg_image *const *src, climg_image *dst)
{
    (void)dst;
    return climg_row_sums(src[0], a->results, a->length);
}

static climg_status call_columns(const op_args *a, climg_image *const *src, climg_image *dst)
{
    (void)dst;
    return climg_column_sums(src[0], a->results, a->length);
}

static climg_status call_mean(const op_args *a, climg_image *const *src, climg_image *dst)
{
    (void)dst;
    return climg_mean_deviation(src[0], a->results, a->results + a->length, a->length);
}

static climg_status call_extrema(const op_args *a, climg_image *const *src, climg_image *dst)
{
    (void)dst;
    climg_extremum *ends = zeroed(2 * a->length * sizeof *ends);
    const climg_status status = climg_extrema(src[0], ends, ends + a->length, a->length);
    const size_t each = a->places ? 3 : 1;
    for (size_t i = 0; i < 2 * a->length; i++)
        memcpy(a->results + i * each, (double[]){ ends[i].value, ends[i].x, ends[i].y },
               each * sizeof(double));
    free(ends);
    return status;
}

/* A histogram if there are bins, and else the samples that are not zero. The counts start as the
   results' own bits, so that a test sees any that the library leaves unwritten. */
static climg_status call_counts(const op_args *a, climg_image *const *src, climg_image *dst)
{
    (void)dst;
    uint64_t *counts =
        memcpy(zeroed(a->length * sizeof *counts), a->results, a->length * sizeof *counts);
    const climg_status status =
        a->bins ? climg_histogram(src[0], counts, a->length, a->bins, a->low, a->high)
                : climg_count_nonzero(src[0], counts, a->length);
    for (size_t i = 0; i < a->length; i++)
        a->results[i] = (double)counts[i];
    free(counts);
    return status;
}

static int row_count(const trial *t)
{
    return t->src[0].desc.height;
}

static int column_count(const trial *t)
{
    return t->src[0].desc.width;
}

static int bin_count(const trial *t)
{
    return t->args.bins;
}

/* The last two have bins far narrower than the gaps between floats, with a sample and without. */
static void draw_bins(trial *t, rng *random)
{
    const double white = type_white(t->src[0].desc.type), drawn = t->src[0].samples[0];
    const double first = fabs(drawn) > 1e-9 && fabs(drawn) < 1e9 ? drawn : 1,
                 hair = fabs(first) * 1e-12;
    const double turns[][3] = { { 256, 0, white + 1 },
                                { 7, -white / 3, white * 0.8 },
                                { CLIMG_MAX_BINS, 0, white },
                                { 1000, first - hair, first + 2 * hair },
                                { 1000, first + hair, first + 2 * hair } };
    const double *turn = turns[t->index % LENGTH_OF(turns)];
    (void)random;
    t->args.bins = (int)turn[0];
    t->args.low = turn[1];
    t->args.high = turn[2];
}

static void vary_bins(trial *t)
{
    t->args.bins = 37 - t->index;
    t->args.low = type_white(t->src[0].desc.type) / 50;
    t->args.high = type_white(t->src[0].desc.type) * 0.9;
}

static void fit_bins(trial *t, const bench_row *row)
{
    (void)row;
    t->args.high = t->src[0].desc.type == CLIMG_U8 ? 256 : 1;
}

/* The selftest passes longer arrays than needed, and digests all of them. */
#define SPARE(each) .args.length = ((size_t)16 * (each))
#define GRAY_FORMATS "gray-u8 gray-u8-roi gray-f32"
#define LINES(name)                                                                                \
    "gray-u8 rgb-u8 gray-f32", .args.axis = CLIMG_AXIS_##name, .tolerance = 1e-6,                  \
                               .float_level = 1e-2

/* clang-format off */
const operation statistics_ops[] = {
    { "sum", "print each channel's sum",
      "photo.jpg same.png sum",
      .step = step_sum,
      .function = "climg_sum", .call = call_sum, .sources = 1, .tally = tally_sums,
      CASES({ SRC(GRAY, F32), .selftest = "statistics/sum-gray-f32" }),
      ROWS({ "sum", STATISTICS_ROWS, USUAL_FORMATS " rgb-u8-roi", .tolerance = 1e-4,
             .tunes = "reduce" }) },

    { "mean", "print each channel's mean and standard deviation",
      "photo.jpg same.png mean",
      .step = step_mean,
      .function = "climg_mean_deviation", .call = call_mean, .sources = 1,
      .tally = tally_moments, .arrays = 2,
      CASES({ SRC(GRAY, F32), SPARE(1), .selftest = "statistics/moments-gray-f32" },
            { SRC(GRAY, U16), SPARE(1), .selftest = "statistics/moments-gray-u16" }),
      ROWS({ "mean-deviation", STATISTICS_ROWS, "gray-u8 rgb-u8 gray-f32", .tolerance = 1e-6,
             .float_level = 1e-3 }) },

    { "extrema", "print each channel's least and greatest value, and where",
      "gray.png same.png extrema",
      .step = step_extrema,
      .function = "climg_extrema", .call = call_extrema, .sources = 1,
      .tally = tally_extrema, .arrays = 2,
      CASES({ SRC(RGB, S16), .args.places = true, SPARE(1),
              .selftest = "statistics/extrema-rgb-s16" }),
      ROWS({ "extrema", STATISTICS_ROWS, GRAY_FORMATS " rgb-u8", .float_level = 1e-8 }) },

    { "count", "print how many of each channel's samples are not zero",
      "mask.png same.png count",
      .step = step_count,
      .function = "climg_count_nonzero", .call = call_counts, .sources = 1, .tally = tally_nonzero,
      CASES({ SRC(GRAY, U8), SPARE(1), .selftest = "statistics/count-gray-u8" }),
      ROWS({ "count-nonzero", STATISTICS_ROWS, GRAY_FORMATS }) },

    { "histogram", "print how many samples fall in each bin",
      "gray.png same.png histogram bins=8",
      .options = { { "bins", "how many, of equal width", WHOLE(1, CLIMG_MAX_BINS),
                     .preset = "256" },
                   { "low", "where the first starts (default: 0, or -32768 for s16)", NUMBER },
                   { "high", "the first value past the last (default: just past white)", NUMBER } },
      .step = step_histogram, .check = check_histogram,
      .function = "climg_histogram", .call = call_counts, .sources = 1,
      .tally = tally_bins, .per_channel = bin_count, .shape_samples = draw_bins, .vary = vary_bins,
      CASES({ SRC(RGB, U8), SPARE(37), .selftest = "statistics/histogram-rgb-u8" },
            { SRC(GRAY, F32), SPARE(37), .selftest = "statistics/histogram-gray-f32" }),
      ROWS({ "histogram", STATISTICS_ROWS, USUAL_FORMATS, .args.bins = 256, .fit = fit_bins }) },

    { "row-sums", "print the sum of each row",
      "gray.png same.png row-sums",
      .step = step_row_sums,
      .function = "climg_row_sums", .call = call_rows, .sources = 1,
      .tally = tally_rows, .per_channel = row_count,
      CASES({ SRC(GRAY, F32), .selftest = "statistics/rows-gray-f32" }),
      ROWS({ "row-sums", STATISTICS_ROWS, LINES(X) }) },

    { "column-sums", "print the sum of each column",
      "gray.png same.png column-sums",
      .step = step_column_sums,
      .function = "climg_column_sums", .call = call_columns, .sources = 1,
      .tally = tally_columns, .per_channel = column_count,
      CASES({ SRC(GRAY, F32), .selftest = "statistics/columns-gray-f32" }),
      ROWS({ "column-sums", STATISTICS_ROWS, LINES(Y) }) },

    { 0 },
};
/* clang-format on */

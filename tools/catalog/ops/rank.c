/* Filters that pick one sample of a window. */
#include "catalog/ops/morphology.h"

#include <stdlib.h>

static climg_status call_median(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_median(src[0], dst, a->width, BORDER_PARAMS(a));
}

static void middle(const trial *t, place at, expected *out)
{
    const size_t count = (size_t)tap_count(t);
    double *sorted = zeroed(count * sizeof *sorted);
    for (int c = 0; c < t->dst.channels; c++) {
        for (int i = 0; i < tap_count(t); i++)
            sorted[i] = tap(t, at, i)[c];
        qsort(sorted, count, sizeof *sorted, compare_samples);
        out->value[c] = sorted[count / 2];
    }
    free(sorted);
}

static void expect_extreme(const trial *t, place at, int direction, expected *out)
{
    for (int i = 0; i < tap_count(t); i++) {
        const double *pixel = tap(t, at, i);
        for (int c = 0; c < t->dst.channels; c++)
            if (i == 0 || compare_samples(&pixel[c], &out->value[c]) == direction)
                out->value[c] = pixel[c];
    }
}

static void least(const trial *t, place at, expected *out)
{
    expect_extreme(t, at, -1, out);
}

static void greatest(const trial *t, place at, expected *out)
{
    expect_extreme(t, at, 1, out);
}

/* The variant of the cases that share one kernel for all sizes from 7 on. */
enum { LARGE = 1 };

static void vary_median(trial *t)
{
    if (t->row->variant == LARGE)
        t->args.width = t->args.height = 7 + 2 * (t->index % 5);
}

static void draw_median(trial *t, rng *random)
{
    vary_median(t);
    draw_window(t, random);
}

static void vary_dilate(trial *t)
{
    t->args.width = 2 + 3 * t->index;
    t->args.height = 4;
}

/* clang-format off */
const operation rank_ops[] = {
    { "median", "take the median of a window",
      "photo.jpg clean.png median size=5",
      .options = { { "size", "the window's side", WHOLE(3, CLIMG_MAX_MEDIAN_WINDOW), .odd = true,
                     .preset = "3", INTO(width) },
                   BORDER_OPTIONS("replicate") },
      .function = "climg_median", .call = call_median, .sources = 1,
      .reference = middle, .exact = true, .draw = draw_median, .vary = vary_median,
      CASES({ SRC(RGB, U8), SQUARE(3), .selftest = "filter/median-rgb-u8" },
            { SRC(GRAY, F32), SQUARE(5) }, { SRC(GRAY, U8), SQUARE(5) },
            { SRC(RGBA, F16), SQUARE(3) },
            { SRC(GRAY, U8), .variant = LARGE, .selftest = "filter/median-large-gray-u8" },
            { SRC(RGB, S16), .variant = LARGE }, { SRC(RGBA, F32), .variant = LARGE }),
      ROWS({ "median-3", FILTER_ROWS, "gray-u8 rgb-u8 gray-f32", WINDOW_ROW("median", 3) },
           { "median-5", FILTER_ROWS, "gray-u8 rgb-u8", WINDOW_ROW("median", 5) },
           { "median-7", FILTER_ROWS, "gray-u8 rgb-u8", WINDOW_ROW("median", 7) },
           { "median-15", FILTER_ROWS, "gray-u8 rgb-u8", WINDOW_ROW("median", 15) }) },

    { "erode", "take the least value under a shape",
      "mask.png thin.png erode size=3",
      MORPHOLOGY_STEP,
      .function = "climg_erode", .window = climg_erode, .sources = 1,
      .reference = least, .exact = true, .draw = draw_window,
      CASES({ SRC(RGB, U8), SQUARE(3), .selftest = "filter/erode-rgb-u8" }, { SRC(GRAY, F16) },
            { SRC(RGB_PLANAR, S16), SQUARE(5) }, { SRC(RGBX, F32) }),
      ROWS({ "erode-3", FILTER_ROWS, USUAL_FORMATS " rgb-u8-roi", WINDOW_ROW("erode", 3),
             .tunes = "filter" },
           { "erode-127", FILTER_ROWS, "gray-u8", WINDOW_ROW(NULL, 127) },
           { "erode-1023", FILTER_ROWS, "gray-u8", WINDOW_ROW(NULL, 1023) }) },

    { "dilate", "take the greatest value under a shape",
      "mask.png thick.png dilate size=15,3",
      MORPHOLOGY_STEP,
      .function = "climg_dilate", .window = climg_dilate, .sources = 1,
      .reference = greatest, .exact = true, .draw = draw_window, .vary = vary_dilate,
      CASES({ SRC(GRAY, U8), .selftest = "filter/dilate-gray-u8" }, { SRC(RGBA, S16), SQUARE(3) },
            { SRC(GRAY, F32), SQUARE(7) }, { SRC(RGB, U16) },
            { SRC(GRAY, S32), SQUARE(3) }),
      ROWS({ "dilate-3", FILTER_ROWS, "gray-u8 rgb-u8", WINDOW_ROW("dilate", 3) },
           { "dilate-15", FILTER_ROWS, "gray-u8 rgb-u8", WINDOW_ROW("dilate", 15) }) },

    { 0 },
};
/* clang-format on */

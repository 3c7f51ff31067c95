/* Levels that an image sets for itself. */
#include "catalog/op.h"
#include "catalog/reference/levels.h"
#include "catalog/steps/printing.h"

static climg_status clahe(step *s)
{
    const option_value *tiles = step_list(s, "tiles");
    return climg_clahe(s->src, step_output(s, s->desc), step_number(s, "limit"),
                       (int)tiles->numbers[0], (int)tiles->numbers[tiles->count - 1]);
}

static climg_status call_clahe(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_clahe(src[0], dst, a->limit, a->tiles[0], a->tiles[1]);
}

static void vary_tiles(trial *t)
{
    const double limits[] = { 2, 40, 0, 1.3, 0.01, 500, 4 };
    const int tiles[][2] = { { 3, 2 }, { 2, 3 }, { 1, 1 }, { 8, 8 }, { 4, 1 }, { 1, 5 } };
    t->args.limit = limits[t->index % LENGTH_OF(limits)];
    for (int axis = 0; axis < 2; axis++)
        t->args.tiles[axis] = tiles[t->index % LENGTH_OF(tiles)][axis];
}

static void draw_tiles(trial *t, rng *random)
{
    (void)random;
    vary_tiles(t);
}

static climg_status call_level(const op_args *a, climg_image *const *src, climg_image *dst)
{
    (void)a;
    return climg_otsu_level(src[0], NULL, dst);
}

static climg_status call_otsu(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_threshold_otsu(src[0], dst, a->value.v[0]);
}

/* Noise has an even histogram, which leaves little to do. */
static void crowd_levels(trial *t, rng *random)
{
    const double white = type_white(t->src[0].desc.type), top = rng_real(random, 0.02, 0.8) * white;
    for (size_t i = 0; t->pixels == PATTERN_NOISE && i < picture_size(&t->src[0]); i++)
        t->src[0].samples[i] = round(white / 5 + top * pow(t->src[0].samples[i] / white, 3));
}

/* In odd trials the samples mirror each other, so that two splits tie. */
static void plant_ties(trial *t, rng *random)
{
    picture *src = &t->src[0];
    const size_t pixels = (size_t)src->desc.width * (size_t)src->desc.height;
    const size_t channels = (size_t)src->channels;
    const double middle = rng_int(random, 60, 190);
    crowd_levels(t, random);
    for (size_t i = 0; t->index % 2 && t->pixels == PATTERN_NOISE && i < picture_size(src); i++) {
        const size_t pixel = i / channels % pixels, twin = pixels - 1 - pixel;
        src->samples[i] = pixel < twin   ? middle + 50 * rng_int(random, -1, 1)
                          : pixel > twin ? 2 * middle - src->samples[i - (pixel - twin) * channels]
                                         : middle;
    }
}

/* clang-format off */
const operation equalize_ops[] = {
    { "equalize", "spread each channel's levels so that its histogram is even",
      "gray.png even.png equalize",
      .function = "climg_equalize", .unary = climg_equalize, .sources = 1,
      .whole = expect_equalized, .exact = true, .shape_samples = crowd_levels,
      CASES({ SRC(GRAY, U8), .selftest = "levels/equalize-gray-u8" }, { SRC(RGBA, U16) }),
      ROWS({ "equalize", ANALYSIS_ROWS, "gray-u8" }) },

    { "clahe", "equalize a gray image tile by tile, with a limit on the contrast",
      "gray.png even.png clahe limit=2",
      .options = { { "limit", "the most that a level counts for, in even shares; 0 is no limit",
                     NUMBER_IN(0, FLT_MAX), .preset = "40" },
                   { "tiles", "how many across, and down", WHOLES(1, 2, 1, CLIMG_MAX_CLAHE_TILES),
                     .shape = "N[,N]", .preset = "8" } },
      .step = clahe,
      .function = "climg_clahe", .call = call_clahe, .sources = 1,
      .whole = expect_clahe, .exact = true,
      .draw = draw_tiles, .shape_samples = crowd_levels, .vary = vary_tiles,
      CASES({ SRC(GRAY, U8), .selftest = "levels/clahe-gray-u8" }, { SRC(GRAY, U16) }),
      ROWS({ "clahe", ANALYSIS_ROWS, "gray-u8 gray-u16", .args.limit = 2,
             .args.tiles = { 8, 8 } }) },

    { "otsu", "print the level that best parts each channel's samples in two",
      "gray.png same.png otsu",
      .options = { MASK_OPTION }, .step = step_otsu,
      .function = "climg_otsu_level", .call = call_level, .sources = 1, .size = SIZE_BINS,
      .whole = expect_otsu_level, .exact = true, .shape_samples = plant_ties,
      CASES({ SRC(GRAY, U8) }, { SRC(RGB_PLANAR, U16) }) },

    /* The step is `threshold`. */
    { "threshold at Otsu's level",
      .function = "climg_threshold_otsu", .call = call_otsu, .sources = 1,
      .whole = expect_above_otsu, .exact = true, .shape_samples = plant_ties,
      CASES({ SRC(GRAY, U8), .selftest = "levels/otsu-gray-u8" }, { SRC(BGRA, U8) }),
      ROWS({ "otsu", ANALYSIS_ROWS, "gray-u8 gray-u16", .args.value.v = { 255 } }) },

    { 0 },
};
/* clang-format on */

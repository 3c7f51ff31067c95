/* The distance to the nearest zero. */
#include "catalog/reference/sampling.h"

static climg_status distance(step *s)
{
    const climg_image *mask = step_as_mask(s, s->src);
    return climg_distance(mask, step_output_as(s, CLIMG_GRAY, CLIMG_F32));
}

/* Tries every pixel of the rows from `at` outwards, as far as a nearer zero could lie. */
static void nearest_zero(const trial *t, place at, expected *out)
{
    const climg_desc src = t->src[0].desc;
    double least = INFINITY;
    for (int turn = 0; turn < 2 * src.height; turn++) {
        const int rows_away = (turn + 1) / 2, y = at.y + (turn % 2 ? rows_away : -rows_away);
        const double down = (double)rows_away * rows_away;
        if (y < 0 || y >= src.height || down >= least)
            continue;
        const int reach = (int)fmin(sqrt(least - down), src.width);
        for (int x = at.x > reach ? at.x - reach : 0; x <= at.x + reach && x < src.width; x++)
            if (source_pixel(t, 0, (place){ at.item, x, y })[0] == 0)
                least = fmin(least, down + (double)(x - at.x) * (x - at.x));
    }
    out->value[0] = sqrt(least);
}

/* From many zeros to about one, or as few as the reference has time for. */
static void plant_zeros(trial *t, rng *random)
{
    const picture *src = &t->src[0];
    const int size = (int)picture_size(src), rarest = size < 10000 ? size : 300;
    const int rarity = (int)pow(rarest, rng_real(random, 0.2, 1));
    for (int i = 0; i < size && t->pixels == PATTERN_NOISE; i++)
        src->samples[i] = rng_one_in(random, rarity) ? 0 : src->samples[i] + (src->samples[i] == 0);
    /* Flat pictures have no zero, which makes the reference try them all. */
    for (int i = 0; i < size && size >= 10000; i += 997)
        src->samples[i] = 0;
}

/* Discs of the row's radius, with a little background between them. */
static double paint_discs(const trial *t, int source, place at)
{
    (void)source;
    const double radius = t->args.level, pitch = 2.2 * radius;
    return 255 * (hypot(remainder(at.x, pitch), remainder(at.y, pitch)) < radius);
}

#define DISTANCE_ROW(name) name, ANALYSIS_ROWS, "gray-u8", DST(GRAY, F32), .peer = "distance"

/* clang-format off */
const operation distance_ops[] = {
    { "distance", "give each pixel its exact distance to the nearest zero, as f32",
      "mask.png depth.png distance convert type=u8 scale=1",
      .step = distance, .makes_data = true,
      .function = "climg_distance", .unary = climg_distance, .sources = 1,
      .reference = nearest_zero, .exact = true, .shape_samples = plant_zeros,
      CASES({ SRC(GRAY, U8), DST(GRAY, F32), .selftest = "distance/gray-u8" },
            { SRC(GRAY, F32), DST(GRAY, F32) }),
      ROWS({ DISTANCE_ROW("distance"), .level = 1, .tolerance = 1e-3 },
           { DISTANCE_ROW("distance-discs"), .level = 1, .tolerance = 1e-3, .paint = paint_discs,
             .args.level = 100 }) },

    { 0 },
};
/* clang-format on */

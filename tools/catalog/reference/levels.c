#include "catalog/reference/levels.h"

#include "catalog/reference/sampling.h"

#include <stdlib.h>

#define FOR_EACH_PLACE(at, item, desc)                                                             \
    for (place at = { item, 0, 0 }; (at).y < (desc).height; (at).y++)                              \
        for ((at).x = 0; (at).x < (desc).width; (at).x++)

/* One channel's histogram. */
typedef struct census {
    climg_type type;
    int levels;
    double pixels, *counts;
} census;

static census new_census(const trial *t)
{
    const climg_type type = t->src[0].desc.type;
    const int levels = (int)type_white(type) + 1;
    return (census){ type, levels, 0, zeroed((size_t)levels * sizeof(double)) };
}

static void enter(census *self, double level)
{
    self->counts[(int)level]++;
    self->pixels++;
}

/* Turns each channel's counts into a table by `make`, and looks its samples up. Unless it `maps`,
   dst gets what `make` returns instead. */
static void map_channels(const trial *t, int make(census *, const op_args *), bool maps,
                         picture *out)
{
    for (int item = 0; item < out->desc.count; item++)
        for (int c = 0; c < out->channels; c++) {
            census found = new_census(t);
            FOR_EACH_PLACE (at, item, t->src[0].desc)
                enter(&found, source_sample(t, 0, at, c));
            const int answer = make(&found, &t->args);
            const bool is_alpha = c == 3 && layout_has_alpha(out->desc.layout);
            FOR_EACH_PLACE (at, item, out->desc) {
                const double v = source_sample(t, 0, at, c);
                picture_at(out, item, at.x, at.y)[c] = !maps      ? answer
                                                       : is_alpha ? v
                                                                  : found.counts[(int)v];
            }
            free(found.counts);
        }
}

static double to_level(const census *self, double count, double all)
{
    const float scale = (float)(self->levels - 1) / (float)all, level = (float)count * scale;
    return round_to(self->type, level);
}

static int equalizing_table(census *self, const op_args *a)
{
    (void)a;
    int lowest = 0;
    while (self->counts[lowest] == 0)
        lowest++;
    const double rest = self->pixels - self->counts[lowest];
    double sum = 0;
    self->counts[lowest] = rest > 0 ? 0 : lowest;
    for (int level = lowest + 1; level < self->levels && rest > 0; level++) {
        sum += self->counts[level];
        self->counts[level] = to_level(self, sum, rest);
    }
    return 0;
}

void expect_equalized(const trial *t, picture *out)
{
    map_channels(t, equalizing_table, true, out);
}

/* Ties go by the roundings of these very steps. */
static int otsu_table(census *self, const op_args *a)
{
    const double each = 1 / self->pixels, least = FLT_EPSILON;
    double sum = 0, low_share = 0, low_mean = 0, best = 0;
    for (int level = 0; level < self->levels; level++)
        sum += level * self->counts[level];
    int answer = 0;
    for (int level = 0; level < self->levels; level++) {
        const double share = self->counts[level] * each, moment = low_mean * low_share;
        low_share += share;
        const double high_share = 1 - low_share;
        if (fmin(low_share, high_share) < least || fmax(low_share, high_share) > 1 - least)
            continue;
        low_mean = (moment + level * share) / low_share;
        const double gap = low_mean - (sum * each - low_share * low_mean) / high_share;
        const double score = low_share * high_share * gap * gap;
        answer = score > best ? level : answer;
        best = fmax(best, score);
    }
    for (int level = 0; level < self->levels; level++)
        self->counts[level] = level > answer ? a->value.v[0] : 0;
    return answer;
}

void expect_otsu_level(const trial *t, picture *out)
{
    map_channels(t, otsu_table, false, out);
}

void expect_above_otsu(const trial *t, picture *out)
{
    map_channels(t, otsu_table, true, out);
}

static void limit_counts(census *self, double limit)
{
    const double most = fmax(1, floor(limit * self->pixels / self->levels));
    int64_t cut = 0;
    for (int level = 0; level < self->levels; level++) {
        cut += (int64_t)fmax(self->counts[level] - most, 0);
        self->counts[level] = fmin(self->counts[level], most);
    }
    const int64_t each = cut / self->levels, spare = cut % self->levels;
    for (int level = 0; level < self->levels; level++)
        self->counts[level] += (double)each;
    for (int64_t i = 0; i < spare; i++)
        self->counts[i * (self->levels / spare)]++;
}

static double *new_tile_table(const trial *t, int item, climg_rect tile)
{
    census found = new_census(t);
    FOR_EACH_PLACE (at, item, tile)
        enter(&found, *bordered_pixel(t, CLIMG_BORDER_REFLECT, item, tile.x + at.x, tile.y + at.y));
    if (t->args.limit > 0)
        limit_counts(&found, t->args.limit);
    double sum = 0;
    for (int level = 0; level < found.levels; level++) {
        sum += found.counts[level];
        found.counts[level] = to_level(&found, sum, found.pixels);
    }
    return found.counts;
}

/* The tiles whose centres lie before and after a pixel, and the weight of the second. */
static float tiles_around(int at, int side, int tiles, int around[2])
{
    const float tiles_before = (float)at * (1 / (float)side), from_centre = tiles_before - 0.5F;
    const float first = floorf(from_centre);
    around[0] = first < 0 ? 0 : (int)first;
    around[1] = (int)first + 1 < tiles ? (int)first + 1 : tiles - 1;
    return from_centre - first;
}

static float between(double first, double second, float weight)
{
    const float of_first = (float)first * (1 - weight), of_second = (float)second * weight;
    return of_first + of_second;
}

void expect_clahe(const trial *t, picture *out)
{
    const climg_desc desc = out->desc;
    const int across = t->args.tiles[0], down = t->args.tiles[1];
    const int extra = desc.width % across || desc.height % down;
    const int width = desc.width / across + extra, height = desc.height / down + extra;
    double **tables = zeroed((size_t)across * (size_t)down * sizeof *tables);
    for (int item = 0; item < desc.count; item++) {
        for (int i = 0; i < across * down; i++)
            tables[i] = new_tile_table(
                t, item, (climg_rect){ i % across * width, i / across * height, width, height });
        FOR_EACH_PLACE (at, item, desc) {
            int x[2], y[2];
            const float right = tiles_around(at.x, width, across, x);
            const float lower = tiles_around(at.y, height, down, y);
            const int v = (int)source_sample(t, 0, at, 0);
            float rows[2];
            for (int k = 0; k < 2; k++)
                rows[k] = between(tables[y[k] * across + x[0]][v], tables[y[k] * across + x[1]][v],
                                  right);
            *picture_at(out, item, at.x, at.y) = between(rows[0], rows[1], lower);
        }
        for (int i = 0; i < across * down; i++)
            free(tables[i]);
    }
    free(tables);
}

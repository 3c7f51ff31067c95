/* Connected components: their labels, and their measures. */
#include "catalog/ops/components.h"
#include "catalog/ops/floods.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define LABEL_PARAMS(which) CLIMG_WITH(climg_label_params, .connectivity = (which))

/* Noise is seldom 0. So where there is a level, the mask is what lies above it. */
static climg_status threshold(const op_args *a, const climg_image *src, climg_image **mask)
{
    if (a->level == 0)
        return CLIMG_OK;
    const climg_status status =
        climg_image_virtual_desc(climg_image_context(src), climg_image_desc(src), mask);
    return status == CLIMG_OK ? climg_threshold(src, *mask, a->level, 255) : status;
}

static climg_status call_label(const op_args *a, climg_image *const *src, climg_image *dst)
{
    climg_image *mask = NULL;
    climg_status status = threshold(a, src[0], &mask);
    if (status == CLIMG_OK)
        status = climg_label(mask ? mask : src[0], dst, LABEL_PARAMS(a->connectivity));
    climg_image_release(mask);
    return status;
}

static int results_for_an_item(const trial *t)
{
    return COMPONENT_TOTALS + LISTED_NUMBERS * t->args.count;
}

static void summarise(const op_args *a, const climg_component *found, size_t count, double *out)
{
    for (int i = 0; i < COMPONENT_TOTALS + LISTED_NUMBERS * a->count; i++)
        out[i] = 0;
    out[0] = (double)count;
    for (size_t i = 0; i < count && i < (size_t)a->capacity; i++) {
        const climg_component *own = &found[i];
        add_to_totals(out, (double)own->area, own->box);
        if (i >= (size_t)a->count)
            continue;
        double *listed = out + COMPONENT_TOTALS + LISTED_NUMBERS * i;
        listed[0] = (double)own->area, listed[1] = own->x, listed[2] = own->y;
    }
}

static climg_status call_components(const op_args *a, climg_image *const *src, climg_image *dst)
{
    (void)dst;
    const size_t items = (size_t)climg_image_desc(src[0]).count, capacity = (size_t)a->capacity;
    climg_component *found = malloc(items * capacity * sizeof *found);
    size_t *counts = zeroed(items * sizeof *counts);
    climg_image *mask = NULL;
    climg_status status = threshold(a, src[0], &mask);
    if (status == CLIMG_OK)
        status = climg_components(mask ? mask : src[0], found, capacity, counts,
                                  LABEL_PARAMS(a->connectivity));
    for (size_t item = 0; status == CLIMG_OK && item < items; item++)
        summarise(a, found + item * capacity, counts[item],
                  a->results + item * (a->length / items));
    climg_image_release(mask);
    free(counts);
    free(found);
    return status;
}

static climg_status step_label(step *s)
{
    const climg_image *mask = step_as_mask(s, s->src);
    return climg_label(mask, step_output_as(s, CLIMG_GRAY, CLIMG_S32),
                       LABEL_PARAMS(step_int(s, "connectivity")));
}

static void print_components(const step *s, size_t item, const climg_component *found, size_t count)
{
    char prefix[32] = "";
    if (s->desc.count > 1)
        snprintf(prefix, sizeof prefix, "item %zu ", item);
    step_print(s, "%scomponents: %zu", prefix, count);
    for (size_t i = 0; i < count; i++, found++)
        step_print(s, "%scomponent %zu: area %" PRIu64 " box %d,%d,%d,%d center %.9g,%.9g", prefix,
                   i + 1, found->area, found->box.x, found->box.y, found->box.width,
                   found->box.height, found->x, found->y);
}

/* Prints all the components if they fit. *needed becomes the most that an item has. */
static climg_status try_capacity(step *s, const climg_image *mask, size_t capacity, size_t *needed)
{
    const size_t items = (size_t)s->desc.count;
    climg_component *found = calloc(items * capacity, sizeof *found);
    if (!found)
        return step_refuse(s, "there is no memory for %zu components", items * capacity);
    size_t *counts = zeroed(items * sizeof *counts);
    const climg_status status =
        climg_components(mask, found, capacity, counts, LABEL_PARAMS(step_int(s, "connectivity")));
    for (size_t item = 0; item < items; item++)
        *needed = counts[item] > *needed ? counts[item] : *needed;
    for (size_t item = 0; status == CLIMG_OK && *needed <= capacity && item < items; item++)
        print_components(s, item, found + item * capacity, counts[item]);
    free(counts);
    free(found);
    return status;
}

static climg_status step_components(step *s)
{
    const size_t usual = 4096;
    const climg_image *mask = step_as_mask(s, s->src);
    size_t needed = 0;
    const climg_status status = try_capacity(s, mask, usual, &needed);
    return status == CLIMG_OK && needed > usual ? try_capacity(s, mask, needed, &needed) : status;
}

/* Returns how many components the item has. */
static size_t label_item(const trial *t, int item, picture *out)
{
    enum { UNSEEN = -1 };
    const climg_desc desc = out->desc;
    for (int y = 0; y < desc.height; y++)
        for (int x = 0; x < desc.width; x++)
            if (*picture_read(&t->src[0], (place){ item, x, y }) > t->args.level)
                *picture_at(out, item, x, y) = UNSEEN;
    place *stack = flood_stack(desc);
    size_t count = 0;
    for (int y = 0; y < desc.height; y++)
        for (int x = 0; x < desc.width; x++)
            if (*picture_at(out, item, x, y) == UNSEEN)
                flood(out, (place){ item, x, y }, (double)++count,
                      t->args.connectivity == 4 ? 4 : 8, stack);
    free(stack);
    return count;
}

static void expect_labels(const trial *t, picture *out)
{
    for (int item = 0; item < out->desc.count; item++)
        label_item(t, item, out);
}

/* Pixels come in row order, so a box grows only to the sides and downwards. */
static void take_pixel(climg_component *self, int x, int y)
{
    climg_rect *box = &self->box;
    if (self->area++ == 0)
        *box = (climg_rect){ x, y, 1, 1 };
    const int left = x < box->x ? x : box->x;
    const int end = x < box->x + box->width ? box->x + box->width : x + 1;
    *box = (climg_rect){ left, box->y, end - left, y + 1 - box->y };
    self->x += x;
    self->y += y;
}

static void tally_components(const trial *t, estimate *results)
{
    picture labels = picture_new(t->src[0].desc);
    double *numbers = zeroed((size_t)results_for_an_item(t) * sizeof *numbers);
    for (int item = 0; item < labels.desc.count; item++) {
        const size_t count = label_item(t, item, &labels);
        climg_component *found = zeroed((1 + count) * sizeof *found); /* with the background */
        for (int y = 0; y < labels.desc.height; y++)
            for (int x = 0; x < labels.desc.width; x++)
                take_pixel(&found[(size_t)*picture_at(&labels, item, x, y)], x, y);
        for (size_t i = 1; i <= count; i++) {
            found[i].x /= (double)found[i].area;
            found[i].y /= (double)found[i].area;
        }
        summarise(&t->args, found + 1, count, numbers);
        for (int i = 0; i < results_for_an_item(t); i++)
            *results++ = (estimate){ numbers[i], 0 };
        free(found);
    }
    free(numbers);
    picture_free(&labels);
}

/* Components are largest and most tangled where they are about to merge into one: at a share of
   0.41 if corners join, and else of 0.59. */
static void vary_mask(trial *t)
{
    const double levels[] = { 150, 104, 200, 104, 150 };
    t->args.level = levels[t->index % LENGTH_OF(levels)];
    t->args.connectivity = t->index % 2 ? 4 : 8;
}

static void draw_threshold(trial *t, rng *random)
{
    (void)random;
    vary_mask(t);
    t->args.capacity = t->index == 2 ? 7 : t->args.capacity;
}

static void thin_out(trial *t, rng *random)
{
    const double share = rng_real(random, 0.3, 0.7);
    for (size_t i = 0; i < picture_size(&t->src[0]) && t->pixels != PATTERN_FLAT; i++)
        t->src[0].samples[i] *= rng_real(random, 0, 1) < share;
}

static double paint_parts(const trial *t, int source, place at)
{
    (void)t, (void)source;
    return depth_in_part(at) > 0 ? 255 : 0;
}

static double paint_noise(const trial *t, int source, place at)
{
    (void)t, (void)source;
    return rng_one_in(&(rng){ (uint64_t)at.y << 32 | (uint64_t)at.x }, 2) ? 255 : 0;
}

static double paint_checkerboard(const trial *t, int source, place at)
{
    (void)t, (void)source;
    return (at.x + at.y) % 2 * 255;
}

static double paint_full(const trial *t, int source, place at)
{
    (void)t, (void)source, (void)at;
    return 255;
}

/* Rings a pixel apart, each cut near its first corner and led into the next. */
static double paint_spiral(const trial *t, int source, place at)
{
    const climg_desc desc = t->src[source].desc;
    const int ring =
        (int)fmin(fmin(at.x, at.y), fmin(desc.width - 1 - at.x, desc.height - 1 - at.y));
    return (ring % 2 == 0) != (at.x == ring && at.y == ring + 1) ? 255 : 0;
}

/* Room for all of each row's components. Noise has one for about 300 pixels. */
static void fit_capacity(trial *t, const bench_row *row)
{
    const double pixels = (double)t->src[0].desc.width * t->src[0].desc.height;
    t->args.capacity = (int)(256 + pixels / (row->paint == paint_noise ? 128 : 2048));
}

static const choice connectivity_choices[] = { { "4", 4 }, { "8", 8 }, { 0 } };

/* clang-format off */
#define CONNECTIVITY_OPTION                                                                        \
    { "connectivity", "8 joins pixels that meet at a corner", CHOICE(connectivity_choices),        \
      .preset = "8", INTO(connectivity) }
#define LABEL_ROW(mask) DST(GRAY, S32), .paint = (mask), .has_labels = true, .peer = "label"
#define MEASURE_ROW(mask) .paint = (mask), .fit = fit_capacity, .peer = "components"

const operation component_ops[] = {
    { "label", "number a mask's connected components from 1, as s32",
      "mask.png labels.npy label connectivity=4",
      .options = { CONNECTIVITY_OPTION },
      .step = step_label, .makes_data = true,
      .function = "climg_label", .call = call_label, .sources = 1,
      .whole = expect_labels, .exact = true, .shape_samples = thin_out, .vary = vary_mask,
      CASES({ SRC(GRAY, U8), DST(GRAY, S32), .also = WAY_ALL, .selftest = "regions/label" }),
      ROWS({ "label", ANALYSIS_ROWS, "gray-u8 gray-u8-roi", LABEL_ROW(paint_parts) },
           { "label-4", ANALYSIS_ROWS, "gray-u8", LABEL_ROW(paint_parts), .args.connectivity = 4 },
           { "label-noise", ANALYSIS_ROWS, "gray-u8", LABEL_ROW(paint_noise) },
           { "label-spiral", ANALYSIS_ROWS, "gray-u8", LABEL_ROW(paint_spiral) },
           { "label-checkerboard", ANALYSIS_ROWS, "gray-u8", LABEL_ROW(paint_checkerboard) },
           { "label-4-checkerboard", ANALYSIS_ROWS, "gray-u8", LABEL_ROW(paint_checkerboard),
             .args.connectivity = 4 },
           { "label-full", ANALYSIS_ROWS, "gray-u8", LABEL_ROW(paint_full) }) },

    { "components", "print the area, box and centre of each of a mask's connected components",
      "mask.png same.png components",
      .options = { CONNECTIVITY_OPTION },
      .step = step_components,
      .function = "climg_components", .call = call_components, .sources = 1,
      .tally = tally_components, .per_channel = results_for_an_item, .takes_masks = true,
      .shape_samples = draw_threshold, .vary = vary_mask,
      CASES({ SRC(GRAY, U8), .args.capacity = 10000, .args.count = 50,
              .selftest = "regions/components" }),
      ROWS({ "components", ANALYSIS_ROWS, "gray-u8", MEASURE_ROW(paint_parts) },
           { "components-noise", ANALYSIS_ROWS, "gray-u8", MEASURE_ROW(paint_noise) },
           { "components-spiral", ANALYSIS_ROWS, "gray-u8", MEASURE_ROW(paint_spiral) },
           { "components-checkerboard", ANALYSIS_ROWS, "gray-u8", MEASURE_ROW(paint_checkerboard) },
           { "components-full", ANALYSIS_ROWS, "gray-u8", MEASURE_ROW(paint_full) }) },

    { 0 },
};
/* clang-format on */

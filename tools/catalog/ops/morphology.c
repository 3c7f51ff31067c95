/* Erosion and dilation under any shape, and the two in turn. Rectangles are in rank.c. */
#include "catalog/ops/morphology.h"

#include <stdlib.h>
#include <string.h>

const choice shape_choices[] = { { "rect", CLIMG_SHAPE_RECT },
                                 { "cross", CLIMG_SHAPE_CROSS },
                                 { "disc", CLIMG_SHAPE_DISC },
                                 { 0 } };

static const choice morph_choices[] = { { "erode", CLIMG_MORPH_ERODE },
                                        { "dilate", CLIMG_MORPH_DILATE },
                                        { "open", CLIMG_MORPH_OPEN },
                                        { "close", CLIMG_MORPH_CLOSE },
                                        { 0 } };

void check_morphology(step *s)
{
    if (step_has(s, "with") && (step_has(s, "shape") || step_has(s, "size")))
        step_refuse(s, "with gives both the shape and its size, so leave those out");
}

static climg_status morph_with_file(step *s, climg_morph_op op, const climg_border_params *border)
{
    const climg_image *marks =
        step_as_mask(s, step_file(s, "with", CLIMG_LAYOUT_NONE, CLIMG_TYPE_NONE));
    const climg_desc desc = climg_image_desc(marks);
    if (!marks || desc.count != 1)
        return step_refuse(s, "the shape is %d images, but must be one", desc.count);
    const size_t bytes = climg_desc_bytes(desc);
    uint8_t *inside = malloc(bytes);
    climg_status status = inside ? climg_download(marks, inside, 0, bytes)
                                 : step_refuse(s, "there is no memory for the shape");
    if (status == CLIMG_OK)
        status = climg_morphology_with(s->src, step_output(s, s->desc), op, inside, desc.width,
                                       desc.height, border);
    free(inside);
    return status;
}

climg_status step_morphology(step *s)
{
    const choice *named = morph_choices;
    while (named[1].name && strcmp(named->name, s->op->name) != 0)
        named++;
    const climg_morph_op op = (climg_morph_op)named->value;
    const climg_border_params border = step_border(s);
    if (step_has(s, "with"))
        return morph_with_file(s, op, &border);
    const option_value *size = step_list(s, "size");
    return climg_morphology(s->src, step_output(s, s->desc), op, (climg_shape)step_int(s, "shape"),
                            (int)size->numbers[0], (int)size->numbers[size->count - 1], &border);
}

static climg_status call_named(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_morphology(src[0], dst, a->morph, a->shape, a->width, a->height, BORDER_PARAMS(a));
}

static climg_status call_with(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_morphology_with(src[0], dst, a->morph, a->table, a->width, a->height,
                                 BORDER_PARAMS(a));
}

/* A row of the disc is as wide as the ellipse, to the nearest pixel on each side. */
static bool is_inside(const op_args *a, int index)
{
    const int across = a->width / 2, down = a->height / 2;
    const double x = index % a->width - across, y = (int)(index / a->width) - down;
    if (!a->shape)
        return ((const uint8_t *)a->table)[index] != 0;
    if (a->shape == CLIMG_SHAPE_CROSS)
        return x == 0 || y == 0;
    return a->shape == CLIMG_SHAPE_RECT ||
           fabs(x) < 0.5 + (down ? across * sqrt(1 - y * y / (down * down)) : 0);
}

static void keep_extreme(const trial *t, const double *pixel, int direction, double *extreme)
{
    for (int c = 0; c < t->dst.channels; c++)
        if (compare_samples(&pixel[c], &extreme[c]) == direction)
            extreme[c] = pixel[c];
}

/* `direction` is -1 for the least, and 1 for the greatest. */
static void extreme_under_shape(const trial *t, place at, int direction, bool is_mirrored,
                                double *out)
{
    for (int c = 0; c < 4; c++)
        out[c] = direction < 0 ? NAN : -INFINITY;
    /* The mirror image of an even side reaches a pixel further ahead. */
    at.x += is_mirrored && t->args.width % 2 == 0;
    at.y += is_mirrored && t->args.height % 2 == 0;
    for (int i = 0; i < tap_count(t); i++)
        if (is_inside(&t->args, is_mirrored ? tap_count(t) - 1 - i : i))
            keep_extreme(t, tap(t, at, i), direction, out);
}

typedef struct first_pass {
    const trial *t;
    int direction;
    double pixel[4];
} first_pass;

static const double *fetch_first_pass(void *owner, place at)
{
    first_pass *self = owner;
    extreme_under_shape(self->t, at, self->direction, false, self->pixel);
    return self->pixel;
}

static void morphed(const trial *t, place at, expected *out)
{
    const climg_morph_op op = t->args.morph;
    const int direction = op == CLIMG_MORPH_ERODE || op == CLIMG_MORPH_OPEN ? -1 : 1;
    if (op == CLIMG_MORPH_ERODE || op == CLIMG_MORPH_DILATE) {
        extreme_under_shape(t, at, direction, false, out->value);
        return;
    }
    first_pass first = { .t = t, .direction = direction };
    trial second = *t;
    second.src[0] = picture_described(t->src[0].desc);
    second.src[0].fetch = fetch_first_pass;
    second.src[0].owner = &first;
    extreme_under_shape(&second, at, -direction, true, out->value);
}

/* The reference takes two passes in the square of the time. */
static void draw_size(trial *t, rng *random)
{
    if (t->args.morph >= CLIMG_MORPH_OPEN) {
        t->args.width = 3 + t->index % 2;
        t->args.height = 3 - t->index % 3 / 2;
    }
    draw_window(t, random);
}

/* From lone pixels to runs that are many pieces long. */
static void draw_shape(trial *t, rng *random)
{
    draw_size(t, random);
    uint8_t *inside = t->extra = zeroed((size_t)tap_count(t));
    const int run_length = 1 << rng_int(random, 0, 6);
    bool is_on = false;
    for (int i = 0; i < tap_count(t); i++) {
        is_on ^= rng_one_in(random, run_length + 1);
        inside[i] = is_on ? (uint8_t)rng_int(random, 1, 255) : 0;
    }
    inside[rng_int(random, 0, tap_count(t) - 1)] = 1;
    t->args.table = inside;
}

static void vary_named(trial *t)
{
    t->args.shape = t->index == 1 ? CLIMG_SHAPE_CROSS : CLIMG_SHAPE_DISC;
    t->args.width = t->index == 2 ? 37 : 5 + t->index;
    t->args.height = 5;
}

static void vary_with(trial *t)
{
    static const uint8_t inside[] = { 0, 1, 1, 1, 1, 1, 0, 0, 9, 0, 0, 1, 1, 1, 0, 1, 0, 0 };
    t->args.table = inside;
    t->args.width = 2 + t->index;
    t->args.height = 3;
}

/* For a peer that knows no shape by name. */
static void fit_mask(trial *t, const bench_row *row)
{
    uint8_t *inside = t->extra = zeroed((size_t)tap_count(t));
    for (int i = 0; i < tap_count(t); i++)
        inside[i] = is_inside(&row->args, i);
    t->args.table = inside;
    t->args.table_bytes = (size_t)tap_count(t);
}

#define MORPH(op) .args.morph = CLIMG_MORPH_##op
#define SHAPED_ROW(op, name, side)                                                                 \
    MORPH(op), .args.shape = CLIMG_SHAPE_##name, .fit = fit_mask,                                  \
               WINDOW_ROW(CLIMG_MORPH_##op == CLIMG_MORPH_OPEN ? "open" : "morphology", side)

/* clang-format off */
const operation morphology_ops[] = {
    { "open", "erode and then dilate, which removes bright specks",
      "mask.png clean.png open shape=disc size=5", MORPHOLOGY_STEP },

    { "close", "dilate and then erode, which fills dark holes",
      "mask.png solid.png close shape=cross", MORPHOLOGY_STEP },

    { "morphology",
      .options = { { "shape", "", CHOICE(shape_choices + 1), INTO(shape) },
                   BORDER_OPTIONS("replicate") },
      .function = "climg_morphology", .call = call_named, .sources = 1,
      .reference = morphed, .exact = true, .draw = draw_size, .vary = vary_named,
      CASES({ SRC(GRAY, U8), MORPH(ERODE), .selftest = "filter/erode-shape-gray-u8" },
            { SRC(GRAY, U8), MORPH(OPEN) }, { SRC(RGBA, F16), MORPH(DILATE) },
            { SRC(RG, U16), MORPH(ERODE) }),
      ROWS({ "erode-cross-3", FILTER_ROWS, "gray-u8", SHAPED_ROW(ERODE, CROSS, 3) },
           { "erode-disc-5", FILTER_ROWS, USUAL_FORMATS, SHAPED_ROW(ERODE, DISC, 5) },
           { "dilate-disc-15", FILTER_ROWS, "gray-u8 rgb-u8", SHAPED_ROW(DILATE, DISC, 15) },
           { "dilate-disc-63", FILTER_ROWS, "gray-u8", SHAPED_ROW(DILATE, DISC, 63) },
           { "open-disc-5", FILTER_ROWS, "gray-u8", SHAPED_ROW(OPEN, DISC, 5) }) },

    { "morphology-with",
      .options = { BORDER_OPTIONS("replicate") },
      .function = "climg_morphology_with", .call = call_with, .sources = 1,
      .reference = morphed, .exact = true, .draw = draw_shape, .vary = vary_with,
      CASES({ SRC(RGB, S32), MORPH(DILATE), .selftest = "filter/dilate-shape-rgb-s32" },
            { SRC(GRAY, U8), MORPH(CLOSE) }, { SRC(RGB_PLANAR, U8), MORPH(ERODE) }) },

    { 0 },
};
/* clang-format on */

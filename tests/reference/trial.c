#include "reference/harness.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Tails of every length, sizes across work-groups and CPU tiles, and batches. The last is large. */
static const struct shape {
    int width, height, count; /* a width of 0 draws a size */
    pixel_pattern pixels;
} shapes[] = {
    { 13, 7, 1, PATTERN_NOISE },   { 1, 1, 1, PATTERN_NOISE },      { 2, 1, 1, PATTERN_EXTREMES },
    { 1, 9, 1, PATTERN_NOISE },    { 5, 3, 3, PATTERN_NOISE },      { 3, 5, 1, PATTERN_FLAT },
    { 16, 16, 1, PATTERN_WILD },   { 64, 8, 2, PATTERN_NOISE },     { 67, 11, 2, PATTERN_FLAT },
    { 129, 5, 1, PATTERN_WILD },   { 37, 75, 1, PATTERN_EXTREMES }, { 2113, 3, 1, PATTERN_NOISE },
    { 531, 19, 1, PATTERN_FLAT },  { 256, 33, 1, PATTERN_NOISE },   { 0, 0, 1, PATTERN_NOISE },
    { 0, 0, 1, PATTERN_EXTREMES }, { 0, 0, 2, PATTERN_NOISE },      { 0, 0, 1, PATTERN_WILD },
    { 0, 0, 1, PATTERN_NOISE },    { 0, 0, 1, PATTERN_NOISE },      { 2131, 73, 1, PATTERN_NOISE },
};

int trial_count(bool with_large)
{
    if (test_is_exhaustive())
        return 3 * (int)COUNT_OF(shapes);
    return (int)COUNT_OF(shapes) - !with_large;
}

/* Whole ratios have paths of their own, so they come up as often as the others. */
static int other_length(int length, rng *random)
{
    const double ratios[] = { 1, 0.5, 2, 1.5, 3, 0.11, 7.3 };
    const double ratio =
        rng_one_in(random, 2) ? RNG_PICK(random, ratios) : rng_real(random, 0.3, 2.5);
    return (int)fmax(1, fmin(length * ratio, length > 70 ? 1.5 * length : 150));
}

static void size_source(const operation *op, climg_desc *src, rng *random)
{
    const climg_desc dst = *src;
    if (op->size == SIZE_ANY) {
        src->width = other_length(dst.width, random);
        src->height = other_length(dst.height, random);
    } else if (op->size == SIZE_LARGER) {
        /* Some margins are many times the source, so that a border must fold more than once. */
        src->width = rng_int(random, 1, dst.width);
        src->height = rng_int(random, 1, dst.height);
    } else if (op->size == SIZE_TURNED) {
        src->width = dst.height;
        src->height = dst.width;
    }
}

void trial_fill(const operation *op, trial *t, rng *random)
{
    const climg_layout layout =
        layout_is_video(t->dst.desc.layout) ? CLIMG_RGB : t->dst.desc.layout;
    picture value = picture_random(desc_of(1, 1, layout, t->dst.desc.type), PATTERN_NOISE, random);
    for (int c = 0; c < value.channels; c++)
        t->args.value.v[c] = value.samples[c];
    picture_free(&value);

    op_draw(op, t, random);
    for (int i = 0; i < op->sources; i++)
        t->src[i] = picture_random(t->src[i].desc, t->pixels, random);
    t->dst = picture_random(t->dst.desc, PATTERN_NOISE, random);
    if (op->shape_samples)
        op->shape_samples(t, random);
}

trial trial_draw(const operation *op, const op_case *row, int index, rng *random)
{
    const struct shape shape = shapes[(size_t)index % COUNT_OF(shapes)];
    const int width = shape.width ? shape.width : rng_int(random, 1, 150);
    const int height = shape.width ? shape.height : rng_int(random, 1, 40);

    trial t = op_trial(op, row, width, height, shape.count);
    t.index = index;
    t.pixels = shape.pixels;
    size_source(op, &t.src[0].desc, random);
    for (int i = 0; i < op->sources; i++)
        t.src[i].desc.count = rng_one_in(random, 3) ? 1 : shape.count;
    if (op->reshape)
        op->reshape(&t, random);
    trial_fill(op, &t, random);
    return t;
}

static void print_desc(const char *role, climg_desc desc)
{
    fprintf(stderr, "    %s: %d of %dx%d %s %s\n", role, desc.count, desc.width, desc.height,
            climg_layout_name(desc.layout), climg_type_name(desc.type));
}

bool trial_fail(const operation *op, const trial *t, const char *format, ...)
{
    static const char *const patterns[] = { "noise", "flat", "extreme", "wild" };
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    fixture_fail("%s: %s", op->function, message);
    for (int i = 0; i < op->sources; i++)
        print_desc("src", t->src[i].desc);
    print_desc("dst", t->dst.desc);
    const op_args *a = &t->args;
    fprintf(stderr, "    trial %d, %s pixels, filter %d, border %d, shift %d, window %dx%d\n",
            t->index, patterns[t->pixels], a->filter, a->border, a->shift, a->width, a->height);
    return false;
}

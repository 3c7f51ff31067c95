/* resize and resize_rects with the cubic, Lanczos and area filters, and with antialiasing. */
#include "ops/harness.h"

enum { ALIGN, ANTIALIAS, FILTER, RECT_COUNT };
enum { MOST_TAPS = 1 << 14 };

typedef struct taps {
    int count, index[MOST_TAPS];
    double weight[MOST_TAPS];
} taps;

static double sinc(double x)
{
    return x == 0 ? 1 : sin(4 * atan(1) * x) / (4 * atan(1) * x);
}

static double weight_at(const trial *t, int d, int i, double ratio)
{
    const climg_filter filter = (climg_filter)t->whole[FILTER];
    if (filter == CLIMG_FILTER_AREA)
        return fmax(fmin(i + 1, (d + 1) * ratio) - fmax(i, d * ratio), 0);
    const double position = t->whole[ALIGN] == CLIMG_ALIGN_NPP ? d * ratio - (ratio < 1 ? 0.25 : 0)
                                                               : (d + 0.5) * ratio - 0.5;
    const double distance = (i - position) / (t->whole[ANTIALIAS] ? fmax(ratio, 1) : 1);
    if (filter == CLIMG_FILTER_LANCZOS)
        return fabs(distance) < 3 ? sinc(distance) * sinc(distance / 3) : 0;
    return filter_weight(filter, distance);
}

static void find_taps(const trial *t, int d, int from, int to, taps *out)
{
    const double ratio = (double)from / to, reach = 4 * ratio + 4;
    double total = 0;
    out->count = 0;
    for (int i = (int)(d * ratio - reach); i <= (int)(d * ratio + reach); i++) {
        const double weight = weight_at(t, d, i, ratio);
        if (fabs(weight) < 1e-12 || (t->whole[ANTIALIAS] && (i < 0 || i >= from)))
            continue;
        CHECK(out->count < MOST_TAPS);
        out->index[out->count] = (int)fmin(fmax(i, 0), from - 1);
        total += out->weight[out->count++] = weight;
    }
    for (int k = 0; k < out->count; k++)
        out->weight[k] /= total;
}

static void reference(const trial *t, place at, expected *out)
{
    static taps across, down;
    const climg_rect *rects = t->extra,
                     whole = { 0, 0, t->src[0].desc.width, t->src[0].desc.height };
    const climg_rect rect = rects ? rects[at.item] : whole;
    out->untouched = rects && at.item >= t->whole[RECT_COUNT];
    find_taps(t, at.x, rect.width, t->dst.desc.width, &across);
    find_taps(t, at.y, rect.height, t->dst.desc.height, &down);
    blend sum = { .of = &t->src[0] };
    for (int j = 0; j < down.count; j++)
        for (int i = 0; i < across.count; i++)
            blend_add(
                &sum,
                picture_at(&t->src[0], at.item, rect.x + across.index[i], rect.y + down.index[j]),
                across.weight[i] * down.weight[j]);
    blend_expect(&sum, out);
}

/* One kernel serves every filter, so each case steps through them all. */
static void prepare(trial *t, rng *random)
{
    t->whole[FILTER] = CLIMG_FILTER_LINEAR + (t->index + t->row->option[0]) % 4;
    t->whole[ANTIALIAS] = t->whole[FILTER] == CLIMG_FILTER_LINEAR || rng_one_in(random, 2);
    t->whole[ALIGN] = rng_int(random, CLIMG_ALIGN_DEFAULT, CLIMG_ALIGN_NPP);
    /* Halving by area has a way of its own. */
    if (t->index % 5 == 3) {
        t->whole[FILTER] = CLIMG_FILTER_AREA;
        t->src[0].desc.width = 2 * t->dst.desc.width;
        t->src[0].desc.height = 2 * t->dst.desc.height;
    }
    /* Sums that are long enough to be compensated, and to outlast a walker's window. */
    if (t->index == 6 || t->index == 11) {
        t->whole[ANTIALIAS] = 1;
        t->src[0].desc.width = t->index == 6 ? 1300 : 90;
        t->src[0].desc.height = t->index == 6 ? 5 : 280;
        t->dst.desc.width = rng_int(random, 1, 6);
        t->dst.desc.height = rng_int(random, 1, 4);
    }
}

static void prepare_rects(trial *t, rng *random)
{
    enum { SLOTS = 3 };
    prepare(t, random);
    climg_rect *rects = t->extra = test_alloc(SLOTS * sizeof *rects);
    const int width = t->src[0].desc.width += 11, height = t->src[0].desc.height += 7;
    for (int i = 0; i < SLOTS; i++) {
        const int x = rng_int(random, 0, width - 1), y = rng_int(random, 0, height - 1);
        rects[i] =
            (climg_rect){ x, y, rng_int(random, 1, width - x), rng_int(random, 1, height - y) };
    }
    t->src[0].desc.count = 1;
    t->dst.desc.count = SLOTS;
    t->whole[RECT_COUNT] = rng_one_in(random, 3) ? rng_int(random, 0, SLOTS) : SLOTS;
}

/* One axis shrinks far and the other grows far, which takes two passes. */
static void prepare_lines(trial *t, rng *random)
{
    prepare(t, random);
    t->whole[ANTIALIAS] = 1;
    const int few = rng_int(random, 1, 3), many = rng_int(random, 200, 300);
    const bool turns_upright = t->index % 2;
    t->src[0].desc.width = t->dst.desc.height = turns_upright ? many : few;
    t->src[0].desc.height = t->dst.desc.width = turns_upright ? few : many;
}

static climg_status call(const trial *t, climg_image *const *src, climg_image *dst)
{
    const climg_resize_params *params =
        CLIMG_WITH(climg_resize_params, .filter = (climg_filter)t->whole[FILTER],
                   .align = (climg_align)t->whole[ALIGN], .antialias = t->whole[ANTIALIAS]);
    return t->extra ? climg_resize_rects(src[0], dst, t->extra, t->whole[RECT_COUNT], params)
                    : climg_resize(src[0], dst, params);
}

#define RESAMPLES .sources = 1, .resizes = true, .call = call, .reference = reference
static const operation resize = { "climg_resize", RESAMPLES, .prepare = prepare };
static const operation resize_lines = { "climg_resize", RESAMPLES, .prepare = prepare_lines };
static const operation resize_rects = { "climg_resize_rects", RESAMPLES, .prepare = prepare_rects };

static const op_case cases[] = {
    { SRC(RGB, U8) },
    { SRC(GRAY, U8), .option = { 1 } },
    { SRC(GRAY, F32), .option = { 2 } },
    { SRC(RGBA, U8), .option = { 3 } },
    { SRC(BGRX, U16), .option = { 1 } },
    { SRC(RGB_PLANAR, S16), .long_only = true },
    { SRC(RGB, F16), .option = { 1 }, .long_only = true },
    { SRC(BGRA, F32), .option = { 2 }, .long_only = true },
};

static const op_case lines_cases[] = { { SRC(RGBA, U8) },
                                       { SRC(GRAY, U16) },
                                       { SRC(BGRA, F32), .long_only = true } };
static const op_case rects_cases[] = { { SRC(RGB, U8) }, { SRC(GRAY, F32), .option = { 1 } } };

static climg_image *resized(climg_image *src, int width, int height, climg_filter filter,
                            int antialias)
{
    climg_desc desc = climg_image_desc(src);
    desc.width = width;
    desc.height = height;
    climg_image *dst = new_stored(climg_image_context(src), desc);
    CHECK_OK(climg_resize(
        src, dst, CLIMG_WITH(climg_resize_params, .filter = filter, .antialias = antialias)));
    return dst;
}

static void antialiasing_follows_pillow(climg_context *context)
{
    climg_image *comb = IMAGE_OF(context, 32, 1, CLIMG_GRAY, CLIMG_U8, 255, 0, 0, 0);
    CHECK_PIXELS(resized(comb, 8, 1, CLIMG_FILTER_LINEAR, 1), 73, 64, 64, 64, 64, 64, 64, 46);
}

static void a_nan_reaches_only_the_pixels_that_weigh_it(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 5, 1, CLIMG_GRAY, CLIMG_F32, 1, 1, 1, 1, NAN);
    CHECK_PIXELS(resized(src, 5, 1, CLIMG_FILTER_CUBIC, 0), 1, 1, 1, 1, NAN);
    CHECK_PIXELS(resized(src, 5, 1, CLIMG_FILTER_LANCZOS, 1), 1, 1, 1, 1, NAN);
    CHECK_PIXELS_NEAR(resized(src, 3, 1, CLIMG_FILTER_AREA, 0), 1e-6, 1, 1, NAN);
}

static void the_longest_sums_do_not_drift(climg_context *context)
{
    climg_image *wide = IMAGE_OF(context, 300007, 1, CLIMG_BGRX, CLIMG_U16, 65534, 40001, 3, 777);
    climg_image *tall = IMAGE_OF(context, 1, 30011, CLIMG_BGRX, CLIMG_U16, 65534, 40001, 3, 777);
    CHECK_PIXELS(resized(wide, 1, 1, CLIMG_FILTER_AREA, 0), 65534, 40001, 3, 777);
    CHECK_PIXELS(resized(tall, 1, 2, CLIMG_FILTER_LANCZOS, 1), 65534, 40001, 3, 777);
}

/* In one pass, this would take a million million steps. */
static void the_longest_row_becomes_a_column(climg_context *context)
{
    climg_image *row = IMAGE_OF(context, CLIMG_MAX_SIDE, 1, CLIMG_GRAY, CLIMG_U16, 100, 300);
    CHECK_PIXELS(resized(row, 1, CLIMG_MAX_SIDE, CLIMG_FILTER_AREA, 0), 200);
}

static void nearest_refuses_antialiasing(climg_context *context)
{
    climg_image *image = new_stored(context, desc_of(8, 8, CLIMG_GRAY, CLIMG_U8));
    const climg_resize_params *params =
        CLIMG_WITH(climg_resize_params, .filter = CLIMG_FILTER_NEAREST, .antialias = 1);
    CHECK_REFUSED_AS(image, climg_resize(image, image, params), CLIMG_ERROR_UNSUPPORTED,
                     "linear, cubic, lanczos");
}

int main(void)
{
    CHECK_OPERATION(resize, cases);
    CHECK_OPERATION(resize_lines, lines_cases);
    CHECK_OPERATION(resize_rects, rects_cases);
    RUN_ON_BOTH(antialiasing_follows_pillow);
    RUN_ON_BOTH(a_nan_reaches_only_the_pixels_that_weigh_it);
    RUN_ON_BOTH(the_longest_sums_do_not_drift);
    RUN_ON_ONE(the_longest_row_becomes_a_column);
    RUN_ON_ONE(nearest_refuses_antialiasing);
    return fixture_finish();
}

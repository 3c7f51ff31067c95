/* Each statistic against plain loops, on both skeletons, which must also agree to the bit. */
#include "support/canvas.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One channel of a rectangle of one item. */
typedef struct samples {
    const picture *of;
    int item, channel;
    climg_rect rect;
} samples;

#define EACH_SAMPLE(s, x, y)                                                                       \
    for (int(y) = (s).rect.y; (y) < (s).rect.y + (s).rect.height; (y)++)                           \
        for (int(x) = (s).rect.x; (x) < (s).rect.x + (s).rect.width; (x)++)

static double sample(samples s, int x, int y)
{
    return picture_at(s.of, s.item, x, y)[s.channel];
}

static size_t channel_count(const picture *p)
{
    return (size_t)p->desc.count * (size_t)p->channels;
}

static samples nth_channel(const picture *p, size_t index)
{
    return (samples){ p,
                      (int)index / p->channels,
                      (int)index % p->channels,
                      { 0, 0, p->desc.width, p->desc.height } };
}

/* What a call returned, for comparing skeletons. */
typedef struct numbers {
    double *values;
    size_t count;
} numbers;

static numbers numbers_new(size_t count)
{
    return (numbers){ test_alloc(count * sizeof(double)), count };
}

/* A sum that may have overflowed f32 on the way can be anything. */
static void check_total(samples s, double got)
{
    double sum = 0, magnitude = 0;
    EACH_SAMPLE (s, x, y) {
        sum += sample(s, x, y);
        magnitude += isfinite(sample(s, x, y)) ? fabs(sample(s, x, y)) : 0;
    }
    const double tolerance = type_is_float(s.of->desc.type) ? 1e-11 * magnitude : 0;
    CHECK_THAT(magnitude > FLT_MAX / 2 || same_sample(got, sum) || fabs(got - sum) <= tolerance,
               "the sum from (%d, %d) is %.17g, not %.17g", s.rect.x, s.rect.y, got, sum);
}

static numbers try_sum(const climg_image *image, const picture *p)
{
    const numbers got = numbers_new(channel_count(p));
    CHECK_OK(climg_sum(image, got.values, got.count));
    for (size_t i = 0; i < got.count; i++)
        check_total(nth_channel(p, i), got.values[i]);
    return got;
}

static numbers try_lines(const climg_image *image, const picture *p, bool are_rows)
{
    const int lines = are_rows ? p->desc.height : p->desc.width;
    const numbers got = numbers_new(channel_count(p) * (size_t)lines);
    CHECK_OK((are_rows ? climg_row_sums : climg_column_sums)(image, got.values, got.count));
    for (size_t i = 0; i < channel_count(p); i++)
        for (int line = 0; line < lines; line++) {
            samples s = nth_channel(p, i);
            s.rect = are_rows ? (climg_rect){ 0, line, p->desc.width, 1 }
                              : (climg_rect){ line, 0, 1, p->desc.height };
            check_total(s, got.values[(s.item * lines + line) * p->channels + s.channel]);
        }
    return got;
}

static numbers try_rows(const climg_image *image, const picture *p)
{
    return try_lines(image, p, true);
}

static numbers try_columns(const climg_image *image, const picture *p)
{
    return try_lines(image, p, false);
}

static void check_moments(samples s, double got_mean, double got_deviation)
{
    const double count = (double)s.rect.width * s.rect.height;
    double sum = 0, squares = 0, largest = 0;
    EACH_SAMPLE (s, x, y) {
        sum += sample(s, x, y);
        largest = fmax(largest, fabs(sample(s, x, y)));
    }
    EACH_SAMPLE (s, x, y)
        squares += pow(sample(s, x, y) - sum / count, 2);
    const double deviation = sqrt(squares / count);
    const bool is_float = type_is_float(s.of->desc.type);
    if (isnan(deviation)) {
        CHECK(isnan(got_deviation));
    } else if (largest < 1e15) {
        CHECK_NEAR(got_mean, sum / count, is_float ? 1e-11 * largest : 0);
        CHECK_NEAR(got_deviation, deviation, 1e-10 * (is_float ? largest : deviation));
        CHECK(deviation > 0 || got_deviation == 0);
    }
}

static numbers try_moments(const climg_image *image, const picture *p)
{
    const size_t count = channel_count(p);
    const numbers got = numbers_new(2 * count);
    CHECK_OK(climg_mean_deviation(image, got.values, got.values + count, count));
    for (size_t i = 0; i < count; i++)
        check_moments(nth_channel(p, i), got.values[i], got.values[count + i]);
    return got;
}

static bool is_less(double a, double b)
{
    return a < b || (isnan(b) && !isnan(a));
}

static void check_extremum(samples s, bool is_greatest, climg_extremum got)
{
    climg_extremum best = { sample(s, 0, 0), 0, 0 };
    EACH_SAMPLE (s, x, y) {
        const double v = sample(s, x, y);
        if (is_greatest ? is_less(best.value, v) : is_less(v, best.value))
            best = (climg_extremum){ v, x, y };
    }
    CHECK_THAT(same_sample(got.value, best.value) && got.x == best.x && got.y == best.y,
               "found %g at (%d, %d), not %g at (%d, %d)", got.value, got.x, got.y, best.value,
               best.x, best.y);
}

/* Results that are checked exactly need no comparing between skeletons. */
static numbers try_extrema(const climg_image *image, const picture *p)
{
    const size_t count = channel_count(p);
    climg_extremum *got = test_alloc(2 * count * sizeof *got);
    CHECK_OK(climg_extrema(image, got, got + count, count));
    for (size_t i = 0; i < count; i++) {
        check_extremum(nth_channel(p, i), false, got[i]);
        check_extremum(nth_channel(p, i), true, got[count + i]);
    }
    free(got);
    return (numbers){ 0 };
}

static numbers try_count(const climg_image *image, const picture *p)
{
    uint64_t *got = test_alloc(channel_count(p) * sizeof *got);
    CHECK_OK(climg_count_nonzero(image, got, channel_count(p)));
    for (size_t i = 0; i < channel_count(p); i++) {
        const samples s = nth_channel(p, i);
        int count = 0;
        EACH_SAMPLE (s, x, y)
            count += sample(s, x, y) != 0;
        CHECK_INT(got[i], count);
    }
    free(got);
    return (numbers){ 0 };
}

/* Bisects for the last edge that v reaches. */
static int bin_of(double v, int bins, double low, double high)
{
    int first = 0;
    for (int end = bins; end - first > 1;) {
        const int middle = (first + end) / 2;
        *(v >= low + (high - low) * middle / bins ? &first : &end) = middle;
    }
    return first;
}

static void check_histogram(const climg_image *image, const picture *p, int bins, double low,
                            double high)
{
    const size_t length = channel_count(p) * (size_t)bins;
    uint64_t *got = test_alloc(length * sizeof *got), *wanted = test_alloc(length * sizeof *got);
    memset(got, 0xff, length * sizeof *got);
    CHECK_OK(climg_histogram(image, got, length, bins, low, high));
    for (size_t i = 0; i < channel_count(p); i++) {
        const samples s = nth_channel(p, i);
        EACH_SAMPLE (s, x, y) {
            if (sample(s, x, y) >= low && sample(s, x, y) < high)
                wanted[i * (size_t)bins + (size_t)bin_of(sample(s, x, y), bins, low, high)]++;
        }
    }
    CHECK_BYTES(got, wanted, length * sizeof *got);
    free(got);
    free(wanted);
}

static numbers try_histogram(const climg_image *image, const picture *p)
{
    const double white = type_white(p->desc.type), first = p->samples[0];
    check_histogram(image, p, 256, 0, white + 1);
    check_histogram(image, p, 7, -white / 3, white * 0.8);
    check_histogram(image, p, CLIMG_MAX_BINS, 0, white);
    if (fabs(first) > 1e-9 && fabs(first) < 1e9) {
        /* Bins far narrower than the gaps between floats, with a sample and without one. */
        check_histogram(image, p, 1000, first - fabs(first) * 1e-12, first + fabs(first) * 2e-12);
        check_histogram(image, p, 1000, first + fabs(first) * 1e-12, first + fabs(first) * 2e-12);
    }
    return (numbers){ 0 };
}

typedef numbers (*attempt)(const climg_image *image, const picture *p);

static const struct {
    const char *name;
    attempt run;
} statistics[] = { { "sum", try_sum },
                   { "mean and deviation", try_moments },
                   { "extrema", try_extrema },
                   { "count", try_count },
                   { "histogram", try_histogram },
                   { "row sums", try_rows },
                   { "column sums", try_columns } };

static void check_same_numbers(numbers a, numbers b)
{
    for (size_t i = 0; i < a.count; i++)
        CHECK_THAT(same_sample(a.values[i], b.values[i]), "result %zu is %a and then %a", i,
                   a.values[i], b.values[i]);
    free(a.values);
    free(b.values);
}

static void try_on_both(attempt run, const picture *p, rng *random)
{
    const numbers gpu = run(new_surrounded(fixture_context(CLIMG_SKELETON_GPU), p, random), p);
    const numbers cpu = run(new_surrounded(fixture_context(CLIMG_SKELETON_CPU), p, random), p);
    check_same_numbers(gpu, cpu);
    fixture_release_images();
}

static void try_on_one(climg_skeleton skeleton, attempt run, const picture *p, rng *random)
{
    free(run(new_surrounded(fixture_context(skeleton), p, random), p).values);
    fixture_release_images();
}

static void try_format(size_t statistic, climg_layout layout, climg_type type, size_t turn)
{
    static const int sizes[][3] = { { 1, 1, 1 },    { 5, 3, 3 },    { 64, 16, 1 },  { 257, 65, 2 },
                                    { 8300, 7, 1 }, { 3, 2300, 1 }, { 600, 140, 1 } };
    rng random = rng_named(statistics[statistic].name);
    fprintf(stderr, "  %s of %s %s\n", statistics[statistic].name, climg_layout_name(layout),
            climg_type_name(type));
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        for (pattern kind = PATTERN_NOISE; kind <= PATTERN_WILD; kind++) {
            const climg_desc desc = { sizes[i][0], sizes[i][1], layout, type, sizes[i][2] };
            picture p = picture_random(desc, kind, &random);
            if (test_is_long())
                try_on_both(statistics[statistic].run, &p, &random);
            else
                try_on_one(skeleton_in_turn(turn), statistics[statistic].run, &p, &random);
            picture_free(&p);
        }
}

/* Each statistic meets u8, f32 and two 16-bit types, each in another layout. */
static void matches_the_reference(void)
{
    const climg_layout layouts[] = { CLIMG_GRAY, CLIMG_RGB, CLIMG_BGRA, CLIMG_RGB_PLANAR };
    for (size_t s = 0; s < COUNT_OF(statistics); s++) {
        const climg_type types[] = { CLIMG_U8, CLIMG_F32, s % 2 ? CLIMG_U16 : CLIMG_S16, CLIMG_F16,
                                     s % 2 ? CLIMG_S16 : CLIMG_U16 };
        for (size_t t = 0; t < COUNT_OF(types); t++)
            for (size_t l = 0; l < COUNT_OF(layouts); l++)
                if (test_is_long() || (t < 4 && l == (s + 1 + t) % 4))
                    try_format(s, layouts[l], types[t], s + t);
    }
}

/* A GPU reads whole words, so a row's first and last bytes take a path of their own. */
static void rows_end_anywhere_in_a_word(void)
{
    rng random = rng_named("row ends");
    const climg_desc formats[] = { { .layout = CLIMG_GRAY, .type = CLIMG_U8 },
                                   { .layout = CLIMG_RGB, .type = CLIMG_U8 },
                                   { .layout = CLIMG_RGB, .type = CLIMG_U16 } };
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        for (int n = 1; n <= 40; n++) {
            const int width = n <= 20 ? n : 990 + n;
            const climg_desc desc = { width, 11, formats[i].layout, formats[i].type, 1 };
            picture p = picture_random(desc, PATTERN_NOISE, &random);
            try_on_one(CLIMG_SKELETON_GPU, try_sum, &p, &random);
            if (i == 0)
                try_on_one(CLIMG_SKELETON_GPU, try_histogram, &p, &random);
            picture_free(&p);
        }
}

/* Samples of very different sizes make any change of order show in the last bits. */
static picture spread_floats(climg_desc desc, rng *random)
{
    picture p = picture_new(desc);
    for (size_t i = 0; i < picture_size(&p); i++)
        p.samples[i] = (float)ldexp(rng_real(random, -1, 1), rng_int(random, -20, 20));
    return p;
}

static void ignores_the_work_shape(climg_context *context)
{
    const climg_work_shape narrow_group = { 4, 32, 2, 16 }, small_tile = { 64, 2, 1, 1 };
    const bool on_gpu = context == fixture_context(CLIMG_SKELETON_GPU);
    rng random = rng_named("shapes");
    picture p = spread_floats(desc_of(700, 530, CLIMG_GRAY, CLIMG_F32), &random);
    const climg_image *image = new_surrounded(context, &p, &random);
    for (size_t s = 0; s < COUNT_OF(statistics); s++) {
        if (!skeleton_has_turn(context, s))
            continue;
        const numbers usual = statistics[s].run(image, &p);
        CHECK_OK(climg_context_set_shape(context, "reduce", on_gpu ? &narrow_group : &small_tile));
        check_same_numbers(usual, statistics[s].run(image, &p));
        CHECK_OK(climg_context_set_shape(context, "reduce", NULL));
    }
    picture_free(&p);
}

static void adds_floats_in_one_order(void)
{
    rng random = rng_named("order");
    picture p = spread_floats(desc_of(1100, 600, CLIMG_GRAY, CLIMG_F32), &random);
    for (size_t s = 0; s < COUNT_OF(statistics); s++)
        try_on_both(statistics[s].run, &p, &random);
    picture_free(&p);
}

static void fuses_with_a_virtual_source(climg_context *context)
{
    rng random = rng_named("virtual");
    const climg_desc desc = { 1100, 70, CLIMG_RGB, CLIMG_U8, 2 };
    climg_image *gray = new_virtual(context, (climg_desc){ 1100, 70, CLIMG_GRAY, CLIMG_U8, 2 });
    CHECK_OK(climg_convert_color(new_noise(context, desc, &random), gray, NULL));
    const climg_image *part = new_roi(gray, 3, 2, 1090, 67);
    picture p = picture_download(part);
    for (size_t s = 0; s < COUNT_OF(statistics); s++) {
        if (!skeleton_has_turn(context, s + 1))
            continue;
        const uint64_t calls = statistics[s].run == try_histogram ? 5 : 1;
        const uint64_t before = test_counters(context).launches;
        free(statistics[s].run(part, &p).values);
        CHECK(test_counters(context).launches - before <= calls);
    }
    picture_free(&p);
}

int main(void)
{
    RUN(matches_the_reference);
    RUN(rows_end_anywhere_in_a_word);
    RUN(adds_floats_in_one_order);
    RUN_ON_BOTH(ignores_the_work_shape);
    RUN_ON_BOTH(fuses_with_a_virtual_source);
    return fixture_finish();
}

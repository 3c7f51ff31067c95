/* Each statistic against its reference, on both skeletons, which must also agree to the bit. */
#include "reference/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STATISTICS = 64, DRAWS = 5 };

static const operation *statistics[MOST_STATISTICS];
static size_t statistic_count;

/* What calls returned, for comparing skeletons. */
typedef struct numbers {
    double *values;
    size_t count;
} numbers;

static void check_call(const operation *op, trial *t, climg_image *const *images, numbers *got)
{
    t->args.length = op_length(op, t);
    const size_t count = op_result_count(op, &t->args);
    got->values = realloc(got->values, (got->count + count) * sizeof(double));
    CHECK(got->values);
    t->args.results = memset(got->values + got->count, 0x7f, count * sizeof(double));
    got->count += count;
    CHECK_OK(op_call(op, &t->args, images, NULL));

    estimate *wanted = zeroed(count * sizeof *wanted);
    op->tally(t, wanted);
    for (size_t i = 0; i < count; i++) {
        const double result = t->args.results[i];
        CHECK_THAT(isinf(wanted[i].leeway) || same_sample(result, wanted[i].value) ||
                       fabs(result - wanted[i].value) <= wanted[i].leeway,
                   "%s: result %zu is %.17g, not %.17g", op->function, i, result, wanted[i].value);
    }
    free(wanted);
}

static int call_count(const operation *op)
{
    return op->shape_samples || op->sources > 1 ? DRAWS : 1;
}

/* Empty, sparse, half full or full, with one item or with one for each of the source's. */
static picture draw_mask(climg_desc desc, rng *random)
{
    const double shares[] = { 0, 0.002, 0.002, 0.5, 0.5, 1 }, share = RNG_PICK(random, shares);
    picture mask = picture_new((climg_desc){ desc.width, desc.height, CLIMG_GRAY, CLIMG_U8,
                                             rng_one_in(random, 2) ? 1 : desc.count });
    for (size_t i = 0; i < picture_size(&mask); i++)
        mask.samples[i] = rng_real(random, 0, 1) < share ? rng_int(random, 1, 255) : 0;
    return mask;
}

/* p holds the image's pixels. */
static numbers attempt(const operation *op, climg_context *context, climg_image *image,
                       const picture *p)
{
    numbers got = { 0 };
    for (int index = 0; index < call_count(op); index++) {
        rng random = rng_named(op->function);
        trial t = { .row = op->cases, .index = index, .src[0] = *p, .args = op->cases->args };
        if (op->shape_samples)
            op->shape_samples(&t, &random);
        climg_image *images[2] = { image };
        if (op->sources > 1) {
            random.state ^= (uint64_t)index + picture_size(p) + (uint64_t)(p->samples[0] > 0) * 99;
            t.src[1] = draw_mask(p->desc, &random);
            images[1] = new_surrounded(context, &t.src[1], &random);
        }
        check_call(op, &t, images, &got);
        picture_free(&t.src[1]);
        free(t.extra);
    }
    return got;
}

static void check_same_numbers(numbers a, numbers b)
{
    for (size_t i = 0; i < a.count; i++)
        CHECK_THAT(same_sample(a.values[i], b.values[i]), "result %zu is %a and then %a", i,
                   a.values[i], b.values[i]);
    free(a.values);
    free(b.values);
}

static numbers attempt_on(climg_skeleton skeleton, const operation *op, const picture *p,
                          rng *random)
{
    climg_context *context = fixture_context(skeleton);
    return attempt(op, context, new_surrounded(context, p, random), p);
}

static void try_on_both(const operation *op, const picture *p, rng *random)
{
    const numbers gpu = attempt_on(CLIMG_SKELETON_GPU, op, p, random);
    const numbers cpu = attempt_on(CLIMG_SKELETON_CPU, op, p, random);
    check_same_numbers(gpu, cpu);
    fixture_release_images();
}

static void try_on_one(climg_skeleton skeleton, const operation *op, const picture *p, rng *random)
{
    free(attempt_on(skeleton, op, p, random).values);
    fixture_release_images();
}

static void try_format(const operation *op, climg_layout layout, climg_type type, size_t turn)
{
    static const int sizes[][3] = { { 1, 1, 1 },    { 5, 3, 3 },    { 64, 16, 1 },  { 257, 65, 2 },
                                    { 8300, 7, 1 }, { 3, 2300, 1 }, { 600, 140, 1 } };
    rng random = rng_named(op->function);
    fprintf(stderr, "  %s of %s %s\n", op->function, climg_layout_name(layout),
            climg_type_name(type));
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        for (pixel_pattern kind = PATTERN_NOISE; kind <= PATTERN_WILD; kind++) {
            const climg_desc desc = { sizes[i][0], sizes[i][1], layout, type, sizes[i][2] };
            picture p = picture_random(desc, kind, &random);
            if (test_is_exhaustive())
                try_on_both(op, &p, &random);
            else
                try_on_one(skeleton_in_turn(turn), op, &p, &random);
            picture_free(&p);
        }
}

static void its_cases_match_the_reference(void)
{
    const operation *op = NULL;
    for (size_t n = 0, s = 0; (op = catalog_at((int)n)); n++) {
        for (int i = 0; op->tally && op->sources == 1 && i < op_case_count(op); i++) {
            const pixel_format format = op->cases[i].src[0];
            try_format(op, format.layout, format.type, s + (size_t)i);
        }
        s += op->tally && !op->takes_masks;
    }
}

static void masked_cases_match_the_reference(void)
{
    const operation *op = NULL;
    for (size_t n = 0, turn = 0; (op = catalog_at((int)n)); n++)
        for (int i = 0; op->tally && op->sources > 1 && i < op_case_count(op); i++)
            try_format(op, op->cases[i].src[0].layout, op->cases[i].src[0].type, turn++);
}

/* Each statistic meets u8, f32 and two 16-bit types, each in another layout. */
static void other_formats_match_the_reference(void)
{
    const climg_layout layouts[] = { CLIMG_GRAY, CLIMG_RGB, CLIMG_BGRA, CLIMG_RGB_PLANAR };
    for (size_t s = 0; s < statistic_count; s++) {
        const climg_type types[] = { CLIMG_U8, CLIMG_F32, s % 2 ? CLIMG_U16 : CLIMG_S16, CLIMG_F16,
                                     s % 2 ? CLIMG_S16 : CLIMG_U16 };
        for (size_t t = 0; t < COUNT_OF(types); t++)
            for (size_t l = 0; l < COUNT_OF(layouts); l++)
                if (test_is_exhaustive() || (t < 4 && l == (s + 1 + t) % 4))
                    try_format(statistics[s], layouts[l], types[t], s + t);
        if (test_is_exhaustive() || s % 3 == 0)
            try_format(statistics[s], CLIMG_RG, types[s % 2], s / 3);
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
            try_on_one(CLIMG_SKELETON_GPU, catalog_find("sum"), &p, &random);
            if (i == 0)
                try_on_one(CLIMG_SKELETON_GPU, catalog_find("histogram"), &p, &random);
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
    climg_image *image = new_surrounded(context, &p, &random);
    for (size_t s = 0; s < statistic_count; s++) {
        if (!skeleton_has_turn(context, s))
            continue;
        const numbers usual = attempt(statistics[s], context, image, &p);
        CHECK_OK(climg_context_set_shape(context, "reduce", on_gpu ? &narrow_group : &small_tile));
        check_same_numbers(usual, attempt(statistics[s], context, image, &p));
        CHECK_OK(climg_context_set_shape(context, "reduce", NULL));
    }
    picture_free(&p);
}

static void adds_floats_in_one_order(void)
{
    rng random = rng_named("order");
    picture p = spread_floats(desc_of(1100, 600, CLIMG_GRAY, CLIMG_F32), &random);
    for (size_t s = 0; s < statistic_count; s++)
        try_on_both(statistics[s], &p, &random);
    picture_free(&p);
}

static void fuses_with_a_virtual_source(climg_context *context)
{
    rng random = rng_named("virtual");
    const climg_desc desc = { 1100, 70, CLIMG_RGB, CLIMG_U8, 2 };
    climg_image *gray = new_virtual(context, (climg_desc){ 1100, 70, CLIMG_GRAY, CLIMG_U8, 2 });
    CHECK_OK(climg_convert_color(new_noise(context, desc, &random), gray, NULL));
    climg_image *part = new_roi(gray, 3, 2, 1090, 67);
    picture p = picture_download(part);
    for (size_t s = 0; s < statistic_count; s++) {
        if (!skeleton_has_turn(context, s + 1))
            continue;
        const uint64_t calls = (uint64_t)call_count(statistics[s]);
        const uint64_t before = test_counters(context).launches;
        free(attempt(statistics[s], context, part, &p).values);
        CHECK(test_counters(context).launches - before <= calls);
    }
    picture_free(&p);
}

int main(void)
{
    for (int i = 0; catalog_at(i); i++)
        if (catalog_at(i)->tally && !catalog_at(i)->takes_masks && catalog_at(i)->sources == 1) {
            CHECK(statistic_count < MOST_STATISTICS);
            statistics[statistic_count++] = catalog_at(i);
        }
    RUN(its_cases_match_the_reference);
    RUN(adds_floats_in_one_order);
    if (!test_is_long())
        return fixture_finish();
    RUN(masked_cases_match_the_reference);
    RUN(other_formats_match_the_reference);
    RUN(rows_end_anywhere_in_a_word);
    RUN_ON_BOTH(ignores_the_work_shape);
    RUN_ON_BOTH(fuses_with_a_virtual_source);
    return fixture_finish();
}

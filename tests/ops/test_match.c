/* Known answers, hard inputs and refusals for template matching. */
#include "support/canvas.h"
#include "support/fixture.h"

#include <math.h>

/* Sides that take direct sums, and the transforms. */
static const int sides[] = { 5, 40 };

static climg_image *scores_for(const climg_image *src, const climg_image *templ)
{
    const climg_desc s = climg_image_desc(src), t = climg_image_desc(templ);
    return new_stored(climg_image_context(src),
                      (climg_desc){ s.width - t.width + 1, s.height - t.height + 1, CLIMG_GRAY,
                                    CLIMG_F32, s.count > t.count ? s.count : t.count });
}

static climg_image *matched(const climg_image *src, const climg_image *templ)
{
    climg_image *scores = scores_for(src, templ);
    CHECK_OK(climg_match(src, templ, scores));
    return scores;
}

static void known_coefficients(climg_context *context)
{
    const climg_image *src =
        IMAGE_OF(context, 7, 1, CLIMG_GRAY, CLIMG_U8, 10, 30, 50, 30, 10, 10, 10);
    const climg_image *ramp = IMAGE_OF(context, 3, 1, CLIMG_GRAY, CLIMG_U8, 1, 2, 3);
    CHECK_PIXELS_NEAR(matched(src, ramp), 1e-6, 1, 0, -1, -sqrt(0.75), 0);
}

static void what_is_flat_scores_zero(climg_context *context)
{
    rng random = rng_named("flat");
    const climg_desc desc = desc_of(200, 90, CLIMG_GRAY, CLIMG_U8);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        climg_image *src = new_noise(context, desc, &random);
        climg_image *patch = new_roi(src, 70, 20, 60, 50);
        CHECK_OK(climg_fill(patch, climg_all(253)));
        const climg_image *scores = matched(src, new_roi(src, 0, 0, sides[i], sides[i]));
        CHECK_PIXELS(new_roi(scores, 70, 20, 61 - sides[i], 51 - sides[i]), 0);
        CHECK_PIXELS(matched(src, new_roi(patch, 0, 0, sides[i], sides[i])), 0);
    }
}

/* The left part has the full contrast. The right one is a faint copy of the template, near white.
 */
static void a_bright_faint_copy_is_perfect(climg_context *context)
{
    const struct {
        climg_type type;
        double white, step;
    } kinds[] = { { CLIMG_U8, 255, 1 }, { CLIMG_U16, 65535, 1 }, { CLIMG_F32, 1024, 0x1p-6 } };
    rng random = rng_named("faint");
    for (size_t k = 0; k < (test_is_long() ? COUNT_OF(kinds) : 1); k++)
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            picture src = picture_new(desc_of(60 + sides[i], 70, CLIMG_GRAY, kinds[k].type));
            picture templ = picture_new(desc_of(sides[i], sides[i], CLIMG_GRAY, kinds[k].type));
            for (size_t s = 0; s < picture_size(&src); s++)
                src.samples[s] = rint(rng_real(&random, 0, kinds[k].white));
            for (int s = 0; s < sides[i] * sides[i]; s++) {
                templ.samples[s] = 100 * rng_int(&random, 0, 1);
                *picture_at(&src, 0, 60 + s % sides[i], 9 + s / sides[i]) =
                    kinds[k].white - (templ.samples[s] > 0 ? 0 : kinds[k].step);
            }
            const climg_image *scores = matched(new_surrounded(context, &src, &random),
                                                new_surrounded(context, &templ, &random));
            /* The transforms' error grows with the contrast nearby over the window's own. */
            CHECK_PIXELS_NEAR(new_roi(scores, 60, 9, 1, 1), k == 0 ? 1e-5 : 1e-3, 1);
            picture_free(&src);
            picture_free(&templ);
        }
}

static void floats_of_any_size_match(climg_context *context)
{
    const climg_image *ramp = IMAGE_OF(context, 3, 1, CLIMG_GRAY, CLIMG_F32, 1e-20, 2e-20, 3e-20);
    const climg_image *huge = IMAGE_OF(context, 4, 1, CLIMG_GRAY, CLIMG_F32, -3e38, 0, 3e38, 0);
    CHECK_PIXELS_NEAR(matched(huge, ramp), 1e-6, 1, 0);
    const climg_image *wild =
        IMAGE_OF(context, 6, 1, CLIMG_GRAY, CLIMG_F32, NAN, 6, 7, 6, INFINITY, 5);
    CHECK_PIXELS_NEAR(matched(wild, ramp), 1e-6, 1, 0, -1, -sqrt(0.75));
}

static void each_template_is_found(climg_context *context)
{
    rng random = rng_named("best");
    const climg_image *src = new_noise(context, desc_of(700, 300, CLIMG_GRAY, CLIMG_U8), &random);
    climg_image *templates =
        new_stored(context, batch_of(2, desc_of(128, 128, CLIMG_GRAY, CLIMG_U8)));
    CHECK_OK(climg_copy(new_roi(src, 572, 172, 128, 128), new_items(templates, 0, 1)));
    CHECK_OK(climg_copy(new_roi(src, 31, 0, 128, 128), new_items(templates, 1, 1)));
    climg_extremum best[2];
    CHECK_OK(climg_best_match(src, templates, best, 2));
    CHECK(best[0].x == 572 && best[0].y == 172 && best[1].x == 31 && best[1].y == 0);
    CHECK_NEAR(best[0].value, 1, 1e-6);
    CHECK_NEAR(best[1].value, 1, 1e-6);
    CHECK_ERROR(climg_best_match(src, templates, best, 1), CLIMG_ERROR_ARGUMENT, "needs 2");
}

/* These reach the longest transform, and sums of more than 32 bits. */
static void the_largest_templates_match(climg_context *context)
{
    rng random = rng_named("largest");
    const climg_rect parts[] = { { 40, 3, 2000, 70 }, { 3, 1200, 20, 1024 } };
    const climg_desc descs[] = { desc_of(2048, 80, CLIMG_GRAY, CLIMG_U8),
                                 desc_of(30, 2300, CLIMG_GRAY, CLIMG_U8) };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const climg_rect r = parts[i];
        const climg_image *src = new_noise(context, descs[i], &random);
        climg_extremum best;
        CHECK_OK(climg_best_match(src, new_roi(src, r.x, r.y, r.width, r.height), &best, 1));
        CHECK(best.x == r.x && best.y == r.y);
        CHECK_NEAR(best.value, 1, 1e-6);
    }
}

/* A crop and a margin move the last kernel's windows, even outside src. */
static void scores_fuse_with_what_follows(climg_context *context)
{
    rng random = rng_named("fused");
    const climg_image *src = new_noise(context, desc_of(640, 90, CLIMG_GRAY, CLIMG_U8), &random);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const climg_image *templ = new_roi(src, 3, 3, sides[i], sides[i]),
                          *stored = matched(src, templ);
        climg_image *fused = virtual_like(stored);
        CHECK_OK(climg_match(src, templ, fused));
        CHECK_SAME_IMAGES(new_roi(fused, 13, 7, 570, 40), new_roi(stored, 13, 7, 570, 40));
        climg_image *padded = new_stored(context, desc_of(640, 90, CLIMG_GRAY, CLIMG_F32));
        climg_image *expected = stored_like(padded);
        CHECK_OK(climg_pad(fused, padded, sides[i] / 2, sides[i] / 2, NULL));
        CHECK_OK(climg_pad(stored, expected, sides[i] / 2, sides[i] / 2, NULL));
        CHECK_SAME_IMAGES(padded, expected);
    }
}

static void wrong_operands_are_refused(climg_context *context)
{
    const climg_image *src =
        new_constant(context, desc_of(3000, 8, CLIMG_GRAY, CLIMG_U8), climg_all(1));
    const climg_image *templ = new_roi(src, 0, 0, 4, 4), *wide = new_roi(src, 0, 0, 1025, 4);
    climg_image *dst = scores_for(src, templ);
    CHECK_REFUSED(dst, climg_match(templ, src, dst), "does not fit");
    CHECK_REFUSED(dst, climg_match(src, new_roi(src, 0, 0, 4, 3), dst), "must be 2997x6");
    CHECK_REFUSED(dst, climg_match(src, new_roi(dst, 0, 0, 4, 4), dst), "same layout and type");
    dst = scores_for(src, wide);
    CHECK_REFUSED_AS(dst, climg_match(src, wide, dst), CLIMG_ERROR_LIMIT, "at most 1024");
    CHECK_ERROR(climg_best_match(src, templ, NULL, 1), CLIMG_ERROR_ARGUMENT, "best is NULL");
}

int main(void)
{
    RUN_ON_BOTH(known_coefficients);
    RUN_ON_BOTH(what_is_flat_scores_zero);
    RUN_ON_BOTH(a_bright_faint_copy_is_perfect);
    RUN_ON_BOTH(floats_of_any_size_match);
    RUN_ON_BOTH(each_template_is_found);
    RUN_ON_ONE(wrong_operands_are_refused);
    if (test_is_long()) {
        RUN_ON_BOTH(the_largest_templates_match);
        RUN_ON_BOTH(scores_fuse_with_what_follows);
    }
    return fixture_finish();
}

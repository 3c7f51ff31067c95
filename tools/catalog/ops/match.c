/* Finding a template. */
#include "catalog/reference/sampling.h"

#include <stdlib.h>

static const climg_image *in_f32(step *s, const climg_image *image)
{
    climg_desc desc = climg_image_desc(image);
    if (desc.type == CLIMG_F32)
        return image;
    desc.type = CLIMG_F32;
    climg_image *real = step_temporary(s, desc);
    if (climg_convert(image, real, 1, 0) != CLIMG_OK)
        (void)step_refuse(s, "%s", climg_last_error());
    return real;
}

/* Scale changes no coefficient, but saturating and rounding would. So two types meet in f32. */
static const climg_image *step_template(step *s, const climg_image **src)
{
    const climg_image *templ = step_file(s, "with", s->desc.layout, CLIMG_TYPE_NONE);
    const bool is_mixed = templ && climg_image_desc(templ).type != s->desc.type;
    *src = is_mixed ? in_f32(s, s->src) : s->src;
    return is_mixed ? in_f32(s, templ) : templ;
}

/* A template that does not fit gets a dst all the same, so that the library says what is wrong. */
static climg_status match(step *s)
{
    const climg_image *src = NULL, *templ = step_template(s, &src);
    const climg_desc t = climg_image_desc(templ);
    const climg_desc scores = { abs(s->desc.width - t.width) + 1,
                                abs(s->desc.height - t.height) + 1, CLIMG_GRAY, CLIMG_F32,
                                t.count > s->desc.count ? t.count : s->desc.count };
    return climg_match(src, templ, step_output(s, scores));
}

static climg_status best_match(step *s)
{
    const climg_image *src = NULL, *templ = step_template(s, &src);
    const int templates = climg_image_desc(templ).count;
    const int count = templates > s->desc.count ? templates : s->desc.count;
    climg_extremum *best = zeroed((size_t)count * sizeof *best);
    const climg_status status = climg_best_match(src, templ, best, (size_t)count);
    for (int i = 0; status == CLIMG_OK && i < count; i++)
        if (count > 1)
            step_print(s, "item %d best: %.6f at %d,%d", i, best[i].value, best[i].x, best[i].y);
        else
            step_print(s, "best: %.6f at %d,%d", best[i].value, best[i].x, best[i].y);
    free(best);
    return status;
}

/* One channel of the window, and of the template. */
static void read_both(const trial *t, place at, int i, int c, double both[2])
{
    const int x = i % t->src[1].desc.width, y = i / t->src[1].desc.width;
    both[0] = source_pixel(t, 0, (place){ at.item, at.x + x, at.y + y })[c];
    both[1] = source_pixel(t, 1, (place){ at.item, x, y })[c];
}

/* args.level is the tolerance, and args.high the range of the samples if they are quantised. */
static void coefficient(const trial *t, place at, expected *out)
{
    const int area = t->src[1].desc.width * t->src[1].desc.height;
    double product = 0, energies[2] = { 0 }, both[2];
    for (int c = 0; c < t->src[0].channels; c++) {
        double sums[2] = { 0 };
        for (int i = 0; i < area; i++) {
            read_both(t, at, i, c, both);
            sums[0] += both[0], sums[1] += both[1];
        }
        for (int i = 0; i < area; i++) {
            read_both(t, at, i, c, both);
            const double a = both[0] - sums[0] / area, b = both[1] - sums[1] / area;
            product += a * b, energies[0] += a * a, energies[1] += b * b;
        }
    }
    out->exact = true;
    if (energies[0] == 0 || energies[1] == 0)
        return;
    const double deviation = sqrt(fmin(energies[0], energies[1]) / area / t->src[0].channels);
    out->value[0] = product / sqrt(energies[0] * energies[1]);
    out->below[0] = out->above[0] = t->args.level + 1e-6 * t->args.high / deviation;
}

/* dst has the size that the template leaves. A chain may offer video, which is only to be refused.
 */
static void size_template(trial *t, rng *random)
{
    const climg_desc src = t->src[0].desc;
    if (layout_is_video(src.layout))
        return;
    const int longest = t->row->variant, shortest = longest / 3;
    climg_desc *templ = &t->src[1].desc, *dst = &t->dst.desc;
    templ->width = (int)fmin(rng_int(random, shortest, longest), src.width);
    templ->height = (int)fmin(rng_int(random, shortest, longest), src.height);
    dst->width = src.width - templ->width + 1;
    dst->height = src.height - templ->height + 1;
    dst->layout = CLIMG_GRAY;
    dst->type = CLIMG_F32;
    t->dst = picture_described(*dst);
}

/* Small sources would never reach the transforms. */
static void make_room(trial *t, rng *random)
{
    (void)random;
    if (t->index == 1)
        return;
    t->src[0].desc.width = t->dst.desc.width + t->row->variant;
    t->src[0].desc.height = t->dst.desc.height / 2 + t->row->variant;
}

/* What is not finite counts as the least, which tests/ops checks. Here it is made finite. */
static void note_range(trial *t, rng *random)
{
    (void)random;
    const climg_type type = t->src[0].desc.type;
    t->args.level = 1e-5;
    for (int i = 0; i < 2 && (type_is_float(type) || type == CLIMG_S32); i++)
        for (double *v = t->src[i].samples; v < t->src[i].samples + picture_size(&t->src[i]); v++) {
            *v = fabs(*v) < 1e10 && fabs(*v) > 1e-10 ? *v : 0;
            t->args.high = fmax(t->args.high, 2 * fabs(*v));
        }
}

static void fit_template(trial *t, const bench_row *row)
{
    const climg_desc src = t->src[0].desc;
    climg_desc *templ = &t->src[1].desc;
    templ->width = t->args.width = (int)fmin(row->amount, src.width);
    templ->height = (int)fmin(row->amount, src.height);
    t->dst.desc.width = src.width - templ->width + 1;
    t->dst.desc.height = src.height - templ->height + 1;
}

#define TEMPLATE_OPTION                                                                            \
    {                                                                                              \
        "with", "the template, which is no larger", TEXT("FILE"), .need = NEED_THIS                \
    }
#define SCORES DST(GRAY, F32)
#define MATCH_ROW(side, formats, peer_name)                                                        \
    {                                                                                              \
        "match-" #side, ANALYSIS_ROWS, formats, SCORES, .fit = fit_template, .amount = (side),     \
                                                        .level = 1e-4, .float_level = 1e-4,        \
                                                        .tolerance = 0.1, .peer = (peer_name)      \
    }

/* clang-format off */
const operation match_ops[] = {
    { "match", "the correlation coefficient with a template, wherever that fits, as gray f32",
      "photo.jpg scores.npy match with=logo.png",
      .options = { TEMPLATE_OPTION },
      .step = match, .makes_data = true,
      .function = "climg_match", .binary = climg_match, .sources = 2, .size = SIZE_ANY,
      .reference = coefficient, .reshape = make_room, .draw = size_template,
      .shape_samples = note_range,
      /* The variant is the template's longest side. */
      CASES({ SRC(GRAY, U8), SCORES, .variant = 18 }, { SRC(RGB, F32), SCORES, .variant = 14 },
            { SRC(RG, S16), SCORES, .variant = 6 }),
      /* NPP's colour forms give a result for each channel, which is another job. */
      ROWS(MATCH_ROW(8, "gray-u8", "match"), MATCH_ROW(32, "gray-u8", "match"),
           MATCH_ROW(64, "rgb-u8", "match-color"), MATCH_ROW(128, "gray-u8 gray-f32", "match")) },

    { "best-match", "print the greatest such coefficient, and where the template's corner then lies",
      "photo.jpg same.png best-match with=logo.png",
      .options = { TEMPLATE_OPTION },
      .step = best_match },

    { 0 },
};
/* clang-format on */

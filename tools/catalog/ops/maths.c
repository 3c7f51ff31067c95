/* Functions of a sample. */
#include "catalog/reference/angles.h"
#include "catalog/reference/sampling.h"

#include <float.h>

#define RADIANS 6.283185307179586

static climg_image *typed_output(step *s)
{
    return step_output_as(s, s->desc.layout, (climg_type)step_int_or(s, "type", (int)s->desc.type));
}

static climg_status function(step *s)
{
    return s->op->unary(s->src, typed_output(s));
}

static climg_status magnitude(step *s)
{
    return climg_magnitude(s->src, step_operand(s), typed_output(s));
}

static climg_status phase(step *s)
{
    const double turn = step_has(s, "turn") ? step_number(s, "turn") : RADIANS;
    return climg_phase(s->src, step_operand(s), typed_output(s), turn);
}

/* A bound that is not given, also one for alpha alone, lets everything in. */
static climg_scalar bound(step *s, const char *name, double none)
{
    const option_value *list = step_list(s, name);
    if (list->count == 3 && climg_layout_channels(s->desc.layout) == 4)
        return (climg_scalar){ { list->numbers[0], list->numbers[1], list->numbers[2], none } };
    return step_has(s, name) ? step_scalar(s, name) : climg_all(none);
}

static climg_status in_range(step *s)
{
    return climg_in_range(s->src, step_output_as(s, CLIMG_GRAY, CLIMG_U8),
                          bound(s, "low", -INFINITY), bound(s, "high", INFINITY));
}

static double absolute(op_samples s)
{
    return s.is_alpha ? s.a : fabs(s.a);
}

static double root(op_samples s)
{
    return s.is_alpha ? s.a : sqrt(s.a);
}

/* The harness would measure an error by the largest input, which says nothing here. */
static void expect_within_2_ulp(double value, expected *out, int c)
{
    out->value[c] = value;
    if (isfinite(value) && value != 0)
        out->below[c] = out->above[c] = ldexp(2, ilogb(value) - 23);
}

static void expect_function(double (*of)(double), const trial *t, place at, expected *out)
{
    for (int c = 0; c < t->dst.channels; c++) {
        out->value[c] = source_sample(t, 0, at, c);
        if (c < 3 || !layout_has_alpha(t->dst.desc.layout))
            expect_within_2_ulp(of(out->value[c]), out, c);
    }
}

static void exponential(const trial *t, place at, expected *out)
{
    expect_function(exp, t, at, out);
}

static void logarithm(const trial *t, place at, expected *out)
{
    expect_function(log, t, at, out);
}

static void length(const trial *t, place at, expected *out)
{
    for (int c = 0; c < t->dst.channels; c++) {
        const double x = source_sample(t, 0, at, c), y = source_sample(t, 1, at, c);
        expect_within_2_ulp(sqrt(x * x + y * y), out, c);
    }
}

static void direction(const trial *t, place at, expected *out)
{
    for (int c = 0; c < t->dst.channels; c++) {
        /* Adding 0 takes the sign off a zero. */
        const double x = source_sample(t, 0, at, c) + 0.0, y = source_sample(t, 1, at, c) + 0.0;
        expect_angle(atan2(y, x) / RADIANS + (y < 0), 2e-7, t->args.turn, t->dst.desc.type, out, c);
    }
}

static climg_status call_phase(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_phase(src[0], src[1], dst, a->turn);
}

static void draw_turn(trial *t, rng *random)
{
    const double turns[] = { 256, RADIANS, 1, 180, rng_real(random, 1, 256) };
    t->args.turn = turns[t->index % LENGTH_OF(turns)];
}

/* Noise has floats of one size. Every other trial gives them all sizes, or those of exp's range. */
static void spread_sizes(trial *t, rng *random)
{
    const climg_type type = t->src[0].desc.type;
    if (t->pixels != PATTERN_NOISE || t->index % 2 == 0 || !type_is_float(type))
        return;
    const int least = t->row->variant ? -4 : -100, most = t->row->variant ? 7 : 127;
    for (size_t i = 0; i < picture_size(&t->src[0]); i++) {
        const int power = rng_int(random, least, most);
        for (int k = 0; k < 2; k++)
            if (i < picture_size(&t->src[k]) && t->src[k].samples)
                t->src[k].samples[i] = round_to(type, ldexp(t->src[k].samples[i], power));
    }
}

static climg_status call_in_range(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_in_range(src[0], dst, a->least, a->greatest);
}

static void inside(const trial *t, place at, expected *out)
{
    out->value[0] = 255;
    for (int c = 0; c < t->src[0].channels; c++) {
        const double v = source_sample(t, 0, at, c);
        if (!(v >= t->args.least.v[c] && v <= t->args.greatest.v[c]))
            out->value[0] = 0;
    }
}

/* One bound lies on the first pixel or a hair to either side, and the other far from it. */
static void draw_bounds(trial *t, rng *random)
{
    const double white = type_white(t->src[0].desc.type);
    for (int c = 0; c < t->src[0].channels; c++) {
        const double v = isnan(t->src[0].samples[c]) ? 0 : t->src[0].samples[c];
        const double hair = 1e-9 * white;
        const double near[] = { v, v + hair, v - hair, v, 3 * white, v, -3 * white };
        const double bound = near[t->index % LENGTH_OF(near)];
        const double far = rng_one_in(random, 3) ? INFINITY : rng_real(random, 0.5, 1) * white;
        const bool is_low = rng_one_in(random, 2);
        t->args.least.v[c] = is_low ? bound : -far + fmin(bound, 1e30);
        t->args.greatest.v[c] = is_low ? far + fmax(bound, -1e30) : bound;
    }
}

static void fit_bounds(trial *t, const bench_row *row)
{
    (void)row;
    const climg_type type = t->src[0].desc.type;
    t->args.least = climg_all(round_to(type, 0.25 * type_white(type)));
    t->args.greatest = climg_all(round_to(type, 0.875 * type_white(type)));
}

#define IN_EXP_RANGE .variant = 1

/* clang-format off */
#define TYPE_OPTION(which)                                                                         \
    { "type", "of the result" which "; by default, the image's", CHOICE(type_choices) }

const operation maths_ops[] = {
    { "abs", "drop each sample's sign, leaving alpha alone",
      "gray.png edges.png convert type=s16 offset=-128 abs convert type=u8",
      .function = "climg_abs", .unary = climg_abs, .sources = 1,
      .formula = absolute, .exact = true,
      CASES({ SRC(GRAY, S16) }, { SRC(RGBA, F16) }),
      ROWS({ "abs", ARITHMETIC_ROWS, "gray-f32" }) },

    { "sqrt", "take the square root, leaving alpha alone",
      "photo.jpg lighter.png sqrt type=f32 convert type=u8 scale=15.97",
      .options = { TYPE_OPTION(", if f16 or f32") }, .step = function,
      .function = "climg_sqrt", .unary = climg_sqrt, .sources = 1,
      .formula = root, .exact = true, .shape_samples = spread_sizes,
      CASES({ SRC(GRAY, F32) }, { SRC(RGBA, U8), DST(RGBA, F32) }, { SRC(GRAY, S32) }),
      ROWS({ "sqrt", ARITHMETIC_ROWS, "gray-u8 gray-f32" }) },

    { "exp", "raise e to each sample, leaving alpha alone",
      "gray.png light.npy convert type=f32 scale=-0.02 exp",
      .options = { TYPE_OPTION(", if f16 or f32") }, .step = function, .makes_data = true,
      .function = "climg_exp", .unary = climg_exp, .sources = 1,
      .reference = exponential, .exact = true, .shape_samples = spread_sizes,
      CASES({ SRC(GRAY, F32), IN_EXP_RANGE }, { SRC(BGRA, S16), DST(BGRA, F16) }),
      ROWS({ "exp", ARITHMETIC_ROWS, "gray-f32" }) },

    { "log", "take the natural logarithm, leaving alpha alone",
      "gray.png density.npy max value=1 log type=f32",
      .options = { TYPE_OPTION(", if f16 or f32") }, .step = function, .makes_data = true,
      .function = "climg_log", .unary = climg_log, .sources = 1,
      .reference = logarithm, .exact = true, .shape_samples = spread_sizes,
      CASES({ SRC(GRAY, F32) }, { SRC(RGB, U16), DST(RGB, F32) }),
      ROWS({ "log", ARITHMETIC_ROWS, "gray-f32" }) },

    { "magnitude", "take the length of the vector whose x is this image, and y the second",
      "gray.png length.png magnitude with=mask.png",
      .options = { OPERAND_OPTIONS, TYPE_OPTION("") }, .step = magnitude, .makes_data = true,
      .function = "climg_magnitude", .binary = climg_magnitude, .sources = 2,
      .reference = length, .exact = true, .shape_samples = spread_sizes,
      CASES({ SRC(GRAY, F32) }, { SRC(RGB, S16), DST(RGB, U16) }),
      ROWS({ "magnitude", ARITHMETIC_ROWS, "gray-f32" }) },

    { "phase", "take the angle of that vector, from 0 up to a whole turn",
      "gray.png angle.png phase with=mask.png turn=256",
      .options = { OPERAND_OPTIONS, TYPE_OPTION(""),
                   { "turn", "a whole turn, such as 360; by default 2 pi", NUMBER_IN(1, FLT_MAX) } },
      .step = phase, .makes_data = true,
      .function = "climg_phase", .call = call_phase, .sources = 2,
      .reference = direction, .exact = true, .draw = draw_turn, .shape_samples = spread_sizes,
      CASES({ SRC(GRAY, F32) }, { SRC(GRAY, S16), DST(GRAY, U8) }),
      ROWS({ "phase", ARITHMETIC_ROWS, "gray-f32", .args.turn = RADIANS }) },

    { "in-range", "make a gray mask: 255 where every channel lies in its range, else 0",
      "photo.jpg green.png hsv in-range low=40,60,40 high=80,255,255",
      .options = { { "low", "the least value that is in", PER_CHANNEL, .need = NEED_ANY },
                   { "high", "the greatest value that is in", PER_CHANNEL, .need = NEED_ANY } },
      .step = in_range, .makes_data = true,
      .function = "climg_in_range", .call = call_in_range, .sources = 1,
      .reference = inside, .exact = true, .shape_samples = draw_bounds,
      CASES({ SRC(RGB, U8), DST(GRAY, U8) }, { SRC(GRAY, F32), DST(GRAY, U8) },
            { SRC(RGBA, S16), DST(GRAY, U8) }),
      ROWS({ "in-range", ARITHMETIC_ROWS, "gray-u8 rgb-u8 gray-f32", DST(GRAY, U8),
             .fit = fit_bounds }) },

    { 0 },
};
/* clang-format on */

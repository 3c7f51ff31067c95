/* Arithmetic on each sample. */
#include "catalog/op.h"

/* clang-format off */
#define SHIFT_OPTION                                                                               \
    { "shift", "divide the result by 2^shift", WHOLE(-31, 31), .preset = "0", INTO(shift) }
#define BITS_OPTIONS                                                                               \
    { "with", "the second image, of the same size and type", TEXT("FILE"), .need = NEED_ONE },     \
    { "value", "a constant instead", PER_CHANNEL, .need = NEED_ONE }
/* clang-format on */

static double inverse(op_samples s)
{
    return s.is_alpha
               ? s.a
               : (type_is_float(s.type) ? 1 : type_lowest(s.type) + type_highest(s.type)) - s.a;
}

/* A double can round a result of two s32 onto a tie. Its error says on which side that lay. */
static double shifted(op_samples s, double rounded, double error)
{
    const double v = ldexp(rounded, -s.args->shift);
    const bool is_tie = s.type == CLIMG_S32 && v - floor(v) == 0.5;
    return is_tie && error != 0 ? nextafter(v, error * INFINITY) : v;
}

static double product(op_samples s)
{
    return shifted(s, s.a * s.b, fma(s.a, s.b, -(s.a * s.b)));
}

static double quotient(op_samples s)
{
    return shifted(s, s.a / s.b, fma(-(s.a / s.b), s.b, s.a) * s.b);
}

static double sum(op_samples s)
{
    return ldexp(s.a + s.b, -s.args->shift);
}

static double difference(op_samples s)
{
    return ldexp(s.a - s.b, -s.args->shift);
}

static double distance(op_samples s)
{
    return fabs(s.a - s.b);
}

static double lesser(op_samples s)
{
    return fmin(s.a, s.b);
}

static double greater(op_samples s)
{
    return isnan(s.a) || isnan(s.b) ? NAN : fmax(s.a, s.b);
}

static double bits_of_both(op_samples s)
{
    return (int)s.a & (int)s.b;
}

static double bits_of_either(op_samples s)
{
    return (int)s.a | (int)s.b;
}

static double bits_of_one(op_samples s)
{
    return (int)s.a ^ (int)s.b;
}

static double other_bits(op_samples s)
{
    return type_lowest(s.type) + type_highest(s.type) - s.a;
}

static double moved_left(op_samples s)
{
    const double values = type_highest(s.type) - type_lowest(s.type) + 1;
    const double moved = s.b < 0 || s.b > 32 ? 0 : ldexp(s.a, (int)s.b);
    const double kept = moved - values * floor(moved / values);
    return kept > type_highest(s.type) ? kept - values : kept;
}

static double moved_right(op_samples s)
{
    return floor(ldexp(s.a, s.b < 0 || s.b > 32 ? -32 : -(int)s.b));
}

/* Noise would nearly always move every bit out. */
static void draw_counts(trial *t, rng *random)
{
    for (size_t i = 0; t->pixels == PATTERN_NOISE && i < picture_size(&t->src[1]); i++)
        t->src[1].samples[i] = rng_int(random, 0, 8 * (int)type_bytes(t->dst.desc.type) + 1);
}

/* Bits have no f32 form, so a constant must be a sample. */
static climg_status bitwise(step *s)
{
    step_require_samples(s, "value");
    return step_call(s);
}

static int usual_shift(const trial *t)
{
    return t->dst.desc.type == CLIMG_S32 ? 31 * (t->src[1].desc.type == CLIMG_S32)
                                         : product_shift(t->src[1].desc.type);
}

/* The shifts that matter most lie near the type's width, where products neither vanish nor
   saturate. */
static void draw_product_shift(trial *t, rng *random)
{
    const int bits = 8 * (int)type_bytes(t->dst.desc.type) % 32;
    const int shifts[] = { usual_shift(t),          0, 31, bits - 1, -31, 1, -1, bits + 3, bits,
                           rng_int(random, -31, 31) };
    t->args.shift = shifts[t->index % LENGTH_OF(shifts)];
}

static void vary_product_shift(trial *t)
{
    t->args.shift = product_shift(t->dst.desc.type) - t->index;
}

static void fit_product_shift(trial *t, const bench_row *row)
{
    (void)row;
    t->args.shift = usual_shift(t);
}

#define BY_F32(layout) SRC_AT(1, layout, F32)
#define GAINS .src[1].type = CLIMG_F32
#define PRODUCT .fit = fit_product_shift, .core = true

/* clang-format off */
const operation arithmetic_ops[] = {
    { "invert", "make a negative, leaving alpha alone",
      "photo.jpg negative.png invert",
      .function = "climg_invert", .unary = climg_invert, .sources = 1,
      .formula = inverse, .exact = true,
      CASES({ SRC(RGB, U8), .also = WAY_OVERLAP }, { SRC(RGBA, U8) }, { SRC(GRAY, U8) },
            { SRC(BGRX, U16) }, { SRC(RGB_PLANAR, S16) }, { SRC(GRAY, F32) },
            { SRC(BGRA, F16), .selftest = "invert/bgra-f16" }),
      ROWS({ "invert", POINTWISE_ROWS, WIDE_FORMATS, .core = true, .any_format = true,
             .tunes = "pointwise" }) },

    { "mul", "multiply by an image or a constant",
      "photo.jpg darker.png mul value=3 shift=2",
      .options = { OPERAND_OPTIONS, SHIFT_OPTION },
      .function = "climg_mul", .shifted = climg_mul, .sources = 2,
      .formula = product, .exact = true, .draw = draw_product_shift, .vary = vary_product_shift,
      CASES({ SRC(RGB, U8), .also = WAY_OVERLAP | WAY_CONSTANT },
            { SRC(RGB, U8), SRC_AT(1, GRAY, U8) }, { SRC(GRAY, U16), .selftest = "mul/gray-u16" },
            { SRC(RGBA, S16) }, { SRC(RGB_PLANAR, F16), SRC_AT(1, GRAY, F16) }, { SRC(BGRX, F32) },
            { SRC(GRAY, U8) }, { SRC(RGB, U8), BY_F32(RGB) }, { SRC(GRAY, S32) },
            { SRC(GRAY, S32), BY_F32(GRAY) }),
      /* In place, floats multiplied again and again would sink into slow denormals. */
      ROWS({ "mul", POINTWISE_ROWS, WIDE_FORMATS " rgbx-f32", PRODUCT, .any_format = true },
           { "mul-in-place", POINTWISE_ROWS, U8_FORMATS, PRODUCT, .in_place = true },
           { "mul-constant", POINTWISE_ROWS, USUAL_FORMATS, PRODUCT, .by_constant = true, ROW_COLOR,
             .any_format = true },
           { "mul-gains", ARITHMETIC_ROWS, "gray-u16", GAINS }) },

    { "div", "divide by an image or a constant",
      "photo.jpg ratio.png div with=other.png shift=-7",
      .options = { OPERAND_OPTIONS, SHIFT_OPTION },
      .function = "climg_div", .shifted = climg_div, .sources = 2,
      .formula = quotient, .exact = true,
      CASES({ SRC(RGB, U8) }, { SRC(GRAY, F32), .selftest = "div/gray-f32" }, { SRC(GRAY, U16) },
            { SRC(RGBA, S16), SRC_AT(1, GRAY, S16) }, { SRC(RGB_PLANAR, F16) },
            { SRC(GRAY, U16), BY_F32(GRAY) }, { SRC(RGB, S16), BY_F32(GRAY) }, { SRC(GRAY, S32) },
            { SRC(GRAY, S32), BY_F32(GRAY) }),
      ROWS({ "div", ARITHMETIC_ROWS, "gray-u8 rgb-u8", .args.shift = -6 },
           { "div", ARITHMETIC_ROWS, "gray-f32" },
           { "div-gains", ARITHMETIC_ROWS, "gray-u16", GAINS }) },

    { "add", "add an image or a constant",
      "photo.jpg mean.png add with=other.png shift=1",
      .options = { OPERAND_OPTIONS, SHIFT_OPTION },
      .function = "climg_add", .shifted = climg_add, .sources = 2,
      .formula = sum, .exact = true,
      CASES({ SRC(RGB, U8) }, { SRC(GRAY, F32) }, { SRC(RGBA, S16), SRC_AT(1, GRAY, S16) },
            { SRC(GRAY, U16) }, { SRC(RGB_PLANAR, F16) }, { SRC(GRAY, S32) },
            { SRC(GRAY, F16), BY_F32(GRAY) }),
      ROWS({ "add", ARITHMETIC_ROWS, USUAL_FORMATS, .any_format = true }) },

    { "sub", "subtract an image or a constant",
      "photo.jpg darker.png sub value=40",
      .options = { OPERAND_OPTIONS, SHIFT_OPTION },
      .function = "climg_sub", .shifted = climg_sub, .sources = 2,
      .formula = difference, .exact = true,
      CASES({ SRC(GRAY, U16) }, { SRC(BGRX, U8) }, { SRC(RGB, S16) }, { SRC(GRAY, F16) },
            { SRC(RGB, F32), SRC_AT(1, GRAY, F32) }, { SRC(GRAY, S32), BY_F32(GRAY) }),
      ROWS({ "sub", ARITHMETIC_ROWS, "gray-u8 rgb-u8-roi gray-f32", .any_format = true }) },

    { "absdiff", "take the distance from an image or a constant",
      "photo.jpg changes.png absdiff with=other.png",
      .options = { OPERAND_OPTIONS },
      .function = "climg_absdiff", .binary = climg_absdiff, .sources = 2,
      .formula = distance, .exact = true,
      CASES({ SRC(GRAY, U8) }, { SRC(RGB, S16) }, { SRC(GRAY, F32) }, { SRC(RGBA, U16) },
            { SRC(GRAY, F16) }, { SRC(GRAY, S32) }),
      ROWS({ "absdiff", ARITHMETIC_ROWS, "gray-u8 rgb-u8 gray-f32", .any_format = true }) },

    { "min", "keep the lesser of two samples",
      "photo.jpg capped.png min value=235",
      .options = { OPERAND_OPTIONS },
      .function = "climg_min", .binary = climg_min, .sources = 2,
      .formula = lesser, .exact = true,
      CASES({ SRC(GRAY, F32) }, { SRC(RGB, U8) }, { SRC(RGBA, F16) },
            { SRC(GRAY, S16), BY_F32(GRAY) }),
      /* In place, since NPP has no other form. */
      ROWS({ "min", ARITHMETIC_ROWS, "gray-u8 gray-f32", .in_place = true }) },

    { "max", "keep the greater of two samples",
      "photo.jpg lighter.png max with=other.png",
      .options = { OPERAND_OPTIONS },
      .function = "climg_max", .binary = climg_max, .sources = 2,
      .formula = greater, .exact = true,
      CASES({ SRC(GRAY, F16) }, { SRC(RGB, S16) }, { SRC(RGB_PLANAR, U16), SRC_AT(1, GRAY, U16) },
            { SRC(GRAY, F32) }),
      ROWS({ "max", ARITHMETIC_ROWS, "rgb-u8 rgbx-u8", .in_place = true }) },

    { "and", "keep the bits that both samples have",
      "photo.jpg poster.png and value=192",
      .options = { BITS_OPTIONS }, .step = bitwise,
      .function = "climg_and", .binary = climg_and, .sources = 2,
      .formula = bits_of_both, .exact = true,
      CASES({ SRC(RGBA, S16) }, { SRC(RGB, U8), SRC_AT(1, GRAY, U8) }),
      ROWS({ "and", ARITHMETIC_ROWS, "gray-u8 rgb-u8" }) },

    { "or", "keep the bits that either sample has",
      "gray.png both.png or with=mask.png",
      .options = { BITS_OPTIONS }, .step = bitwise,
      .function = "climg_or", .binary = climg_or, .sources = 2,
      .formula = bits_of_either, .exact = true,
      CASES({ SRC(RGBA, S16) }, { SRC(RGB, U8), SRC_AT(1, GRAY, U8) }),
      ROWS({ "or", ARITHMETIC_ROWS, "rgb-u8-roi rgbx-u8" }) },

    { "xor", "keep the bits in which two samples differ",
      "photo.jpg bits.png xor with=other.png",
      .options = { BITS_OPTIONS }, .step = bitwise,
      .function = "climg_xor", .binary = climg_xor, .sources = 2,
      .formula = bits_of_one, .exact = true,
      CASES({ SRC(RGBA, S16) }, { SRC(RGB, U8), SRC_AT(1, GRAY, U8) }),
      ROWS({ "xor", ARITHMETIC_ROWS, "gray-u8-roi rgb-u8" }) },

    { "shift-left", "move the bits up, and lose those that leave",
      "photo.jpg low.png shift-left value=2",
      .options = { BITS_OPTIONS }, .step = bitwise,
      .function = "climg_shift_left", .binary = climg_shift_left, .sources = 2,
      .formula = moved_left, .exact = true, .shape_samples = draw_counts,
      CASES({ SRC(RGB, U8) }, { SRC(GRAY, S32) }),
      ROWS({ "shift-left", ARITHMETIC_ROWS, "rgb-u8", .by_constant = true,
             .args.value.v = { 3, 3, 3, 3 } }) },

    { "shift-right", "move the bits down, keeping the sign",
      "photo.jpg high.png shift-right value=2",
      .options = { BITS_OPTIONS }, .step = bitwise,
      .function = "climg_shift_right", .binary = climg_shift_right, .sources = 2,
      .formula = moved_right, .exact = true, .shape_samples = draw_counts,
      CASES({ SRC(GRAY, S32) }, { SRC(RGB, U16), SRC_AT(1, GRAY, U16) }),
      ROWS({ "shift-right", ARITHMETIC_ROWS, "gray-u16", .by_constant = true,
             .args.value.v = { 3, 3, 3, 3 } }) },

    { "not", "flip every bit, also of alpha",
      "mask.png outside.png not",
      .function = "climg_not", .unary = climg_not, .sources = 1,
      .formula = other_bits, .exact = true,
      CASES({ SRC(RGBA, U8) }, { SRC(GRAY, S16) }),
      ROWS({ "not", ARITHMETIC_ROWS, "gray-u8 rgbx-u8" }) },

    { 0 },
};
/* clang-format on */

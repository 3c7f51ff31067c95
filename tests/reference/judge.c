/* The accuracy rules. */
#include "reference/harness.h"

#include <float.h>

typedef struct bias {
    double weight, sum, squares;
} bias;

typedef struct judge {
    const operation *op;
    const trial *t;
    double float_tolerance;
    double weight; /* of a sample in the bias; 0 where errors say nothing about it */
    bias *errors;
} judge;

static double largest_input(const operation *op, const trial *t)
{
    double largest = 0;
    for (int i = 0; i < op->sources; i++)
        for (size_t s = 0; s < picture_size(&t->src[i]); s++)
            largest = fmax(largest, fabs(t->src[i].samples[s]));
    for (int c = 0; c < 4 && t->row->args.border <= CLIMG_BORDER_CONSTANT; c++)
        largest = fmax(largest, fabs(t->args.value.v[c]));
    return largest;
}

/* An enlargement repeats a few errors many times, which is no more evidence. */
static double bias_weight(const trial *t)
{
    if (t->pixels != PATTERN_NOISE || type_is_float(t->dst.desc.type))
        return 0;
    return fmin(1, (double)t->src[0].desc.width / t->dst.desc.width) *
           fmin(1, (double)t->src[0].desc.height / t->dst.desc.height);
}

static bool must_stay_flat(const trial *t, const expected *want, int c)
{
    return t->pixels == PATTERN_FLAT && !type_is_float(t->dst.desc.type) &&
           c < t->src[0].channels && fabs(want->value[c] - t->src[0].samples[c]) < 1e-6 &&
           want->below[c] + want->above[c] < 1e-6;
}

static bool is_accurate(const judge *self, const expected *want, int c, double got)
{
    const trial *t = self->t;
    const climg_type type = t->dst.desc.type;
    const double value = want->value[c];
    const double low = value - want->below[c], high = value + want->above[c];
    if (same_sample(got, round_to(type, value)) || isinf(want->below[c]))
        return true;
    if (type == CLIMG_F32 && value != 0 && fabs(value) < FLT_MIN && fabs(got) <= FLT_MIN)
        return true;
    if (want->exact || must_stay_flat(t, want, c))
        return got >= round_to(type, low) && got <= round_to(type, high);
    if (!type_is_float(type))
        return got >= round_to(type, low) - 1 && got <= round_to(type, high) + 1;
    /* No tolerance has a meaning beside NaN or infinity. The skeletons must still agree. */
    if (t->pixels == PATTERN_WILD)
        return true;
    const double tolerance = self->float_tolerance + (type == CLIMG_F16 ? half_ulp(got) : 0);
    if (isinf(got))
        return got == round_to(type, got > 0 ? high + tolerance : low - tolerance);
    return got >= low - tolerance && got <= high + tolerance;
}

static void count_error(const judge *self, const expected *want, int c, double got)
{
    const climg_type type = self->t->dst.desc.type;
    const double value = want->value[c];
    if (self->weight == 0 || want->exact || want->may_be_untouched || isinf(want->below[c]) ||
        !(value > type_lowest(type) && value < type_highest(type)))
        return;
    self->errors->weight += self->weight;
    self->errors->sum += self->weight * (got - value);
    self->errors->squares += self->weight * (got - value) * (got - value);
}

static bool judge_pixel(const judge *self, place at, const double *got)
{
    const trial *t = self->t;
    const double *before = picture_at(&t->dst, at.item, at.x, at.y);
    const expected want = op_expect(self->op, t, at);
    for (int c = 0; c < t->dst.channels; c++) {
        if ((want.untouched || want.may_be_untouched) && same_sample(got[c], before[c]))
            continue;
        if (want.untouched)
            return trial_fail(self->op, t, "(%d, %d) of item %d should have been left alone", at.x,
                              at.y, at.item);
        if (!is_accurate(self, &want, c, got[c]))
            return trial_fail(self->op, t,
                              "channel %d at (%d, %d) of item %d is %.9g, but the reference gives "
                              "%.9g (leeway -%g +%g)",
                              c, at.x, at.y, at.item, got[c], want.value[c], want.below[c],
                              want.above[c]);
        count_error(self, &want, c, got[c]);
    }
    return true;
}

/* Truncation shows as half a level, and ties that all go up as an eighth when halving. The rest
   of the limit is five standard errors. */
static bool is_unbiased(const operation *op, const trial *t, const bias *errors)
{
    if (errors->weight == 0)
        return true;
    const double mean = errors->sum / errors->weight;
    const double limit = 0.04 + 5 * sqrt(errors->squares) / errors->weight;
    return fabs(mean) <= limit ||
           trial_fail(op, t, "results are biased by %.3f levels, past %.3f", mean, limit);
}

static bool judge_pixels(const operation *op, const trial *t, const picture *result)
{
    bias errors = { 0 };
    const judge self = { op, t, 1e-5 * largest_input(op, t), op->exact ? 0 : bias_weight(t),
                         &errors };
    for (int item = 0; item < result->desc.count; item++)
        for (int y = 0; y < result->desc.height; y++)
            for (int x = 0; x < result->desc.width; x++)
                if (!judge_pixel(&self, (place){ item, x, y }, picture_at(result, item, x, y)))
                    return false;
    return is_unbiased(op, t, &errors);
}

bool judge_accuracy(const operation *op, const trial *t, const picture *result)
{
    trial prepared = *t;
    prepared.whole = op_whole(op, t);
    const bool passed = judge_pixels(op, &prepared, result);
    picture_free(&prepared.whole);
    return passed;
}

#include "catalog/reference/sampling.h"

#include <string.h>

static const double misplacement = 1.0 / 256;

const double *source_pixel(const trial *t, int source, place at)
{
    return picture_read(&t->src[source], at);
}

double source_sample(const trial *t, int source, place at, int c)
{
    return source_pixel(t, source, at)[t->src[source].channels == 1 ? 0 : c];
}

void expect_pixel(expected *out, const double *pixel, int channels)
{
    memcpy(out->value, pixel, (size_t)channels * sizeof *pixel);
}

int matching_channel(climg_layout from, int c, climg_layout to)
{
    return c < 3 && layout_is_bgr(from) != layout_is_bgr(to) ? 2 - c : c;
}

static int64_t modulo(int64_t i, int64_t period)
{
    return (i % period + period) % period;
}

/* -1 for the constant. */
static int bordered_index(climg_border border, int64_t i, int size)
{
    if (i >= 0 && i < size)
        return (int)i;
    if (border == CLIMG_BORDER_REPLICATE || border == CLIMG_BORDER_KEEP)
        return i < 0 ? 0 : size - 1;
    if (border == CLIMG_BORDER_WRAP)
        return (int)modulo(i, size);
    if (border != CLIMG_BORDER_REFLECT)
        return -1;
    const int period = size > 1 ? 2 * size - 2 : 1, phase = (int)modulo(i, period);
    return phase < size ? phase : period - phase;
}

const double *bordered_pixel(const trial *t, climg_border border, int item, int64_t x, int64_t y)
{
    const int column = bordered_index(border, x, t->src[0].desc.width);
    const int row = bordered_index(border, y, t->src[0].desc.height);
    return column < 0 || row < 0 ? t->args.value.v
                                 : source_pixel(t, 0, (place){ item, column, row });
}

void blend_add(blend *self, const double *pixel, double weight)
{
    for (int c = 0; c < self->of->channels; c++)
        self->plain[c] += weight * pixel[c];
    if (!layout_has_alpha(self->of->desc.layout))
        return;
    for (int c = 0; c < 3; c++)
        self->by_alpha[c] += weight * pixel[3] * pixel[c];
    self->alpha_size += fabs(weight * pixel[3]);
}

static void allow(expected *out, int c, double value)
{
    out->below[c] = fmax(out->below[c], out->value[c] - value);
    out->above[c] = fmax(out->above[c], value - out->value[c]);
}

void blend_expect(const blend *self, expected *out)
{
    expect_pixel(out, self->plain, self->of->channels);
    if (self->alpha_size == 0)
        return;
    const climg_type type = self->of->desc.type;
    const double alpha = self->plain[3];
    for (int c = 0; c < 3; c++) {
        if (alpha > 0)
            out->value[c] = self->by_alpha[c] / alpha;
        /* Negative taps can cancel alpha almost to nothing, which magnifies the f32 error. */
        if (self->alpha_size > fabs(alpha))
            out->below[c] = out->above[c] = (self->alpha_size / fabs(alpha) - 1) * 0x1p-21 *
                                            (fabs(out->value[c]) + type_white(type));
        /* "Fully transparent" holds of the sum, or only once it is rounded. */
        if (round_to(type, alpha) == 0)
            allow(out, c, self->plain[c]);
    }
}

static double sinc(double x)
{
    return x == 0 ? 1 : sin(4 * atan(1) * x) / (4 * atan(1) * x);
}

double filter_weight(climg_filter filter, double distance)
{
    const double d = fabs(distance);
    if (filter == CLIMG_FILTER_LANCZOS)
        return d < 3 ? sinc(d) * sinc(d / 3) : 0;
    if (filter == CLIMG_FILTER_HAMMING)
        return d < 1 ? sinc(d) * ((double)0.54f + (double)0.46f * cos(4 * atan(1) * d)) : 0;
    if (filter != CLIMG_FILTER_CUBIC)
        return fmax(1 - d, 0);
    if (d < 1)
        return (1.5 * d - 2.5) * d * d + 1;
    return d < 2 ? ((-0.5 * d + 2.5) * d - 4) * d + 2 : 0;
}

static expected sample_at(const trial *t, int item, double x, double y)
{
    const climg_filter filter = t->args.filter;
    const climg_border border = t->args.border;
    const picture *src = &t->src[0];
    expected out = { .exact = filter == CLIMG_FILTER_NEAREST };
    out.untouched = border == CLIMG_BORDER_KEEP && !(x >= -0.5 && x < src->desc.width - 0.5 &&
                                                     y >= -0.5 && y < src->desc.height - 0.5);
    if (out.exact) {
        const int64_t column = (int64_t)floor(x + 0.5), row = (int64_t)floor(y + 0.5);
        expect_pixel(&out, bordered_pixel(t, border, item, column, row), src->channels);
        return out;
    }
    const int reach = filter == CLIMG_FILTER_CUBIC ? 2 : 1;
    const int64_t left = (int64_t)floor(x), top = (int64_t)floor(y);
    blend sum = { .of = src };
    for (int64_t row = top + 1 - reach; row <= top + reach; row++)
        for (int64_t column = left + 1 - reach; column <= left + reach; column++)
            blend_add(&sum, bordered_pixel(t, border, item, column, row),
                      filter_weight(filter, (double)column - x) *
                          filter_weight(filter, (double)row - y));
    blend_expect(&sum, &out);
    return out;
}

/* Interpolation has its extremes at the ends of an interval, or on a grid line inside it. */
static int turning_points(double position, double *points)
{
    points[0] = position - misplacement;
    points[1] = position + misplacement;
    points[2] = rint(position);
    return fabs(position - points[2]) < misplacement ? 3 : 2;
}

static void allow_all_of(expected *out, const expected *other, int channels)
{
    for (int c = 0; c < channels; c++) {
        if (!isfinite(other->value[c]) || !isfinite(out->value[c])) {
            if (!same_sample(other->value[c], out->value[c]))
                out->below[c] = out->above[c] = INFINITY;
            continue;
        }
        allow(out, c, other->value[c] - other->below[c]);
        allow(out, c, other->value[c] + other->above[c]);
    }
    if (other->untouched != out->untouched)
        out->may_be_untouched = true;
}

void expect_warped(const trial *t, int item, double x, double y, expected *out)
{
    double xs[3], ys[3];
    const int columns = turning_points(x, xs), rows = turning_points(y, ys);
    *out = sample_at(t, item, x, y);
    for (int i = 0; i < rows * columns; i++) {
        const expected other = sample_at(t, item, xs[i % columns], ys[i / columns]);
        allow_all_of(out, &other, t->src[0].channels);
    }
    out->untouched = out->untouched && !out->may_be_untouched;
}

int block_members(climg_desc desc, place at, place members[4])
{
    const int width = layout_block_width(desc.layout), height = layout_block_height(desc.layout);
    int count = 0;
    for (int i = 0; i < width * height; i++) {
        const place member = { at.item, at.x / width * width + i % width,
                               at.y / height * height + i / width };
        if (member.x < desc.width && member.y < desc.height)
            members[count++] = member;
    }
    return count;
}

double nearest_level(climg_layout layout, double sample)
{
    if (!layout_is_video(layout))
        return sample;
    const double unit = layout_level_unit(layout), highest = (1 << layout_bits(layout)) - 1;
    return unit * fmin(fmax(rint(sample / unit), 0), highest);
}

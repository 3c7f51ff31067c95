/* What any record can be asked, whichever of its fields it fills. */
#include "catalog/reference/sampling.h"

#include <stdlib.h>
#include <string.h>

int op_case_count(const operation *op)
{
    int count = 0;
    while (op->cases && (op->cases[count].src[0].layout || op->cases[count].dst.layout))
        count++;
    return count;
}

trial op_trial(const operation *op, const op_case *row, int width, int height, int count)
{
    const pixel_format dst = row->dst.layout ? row->dst : row->src[0];
    trial t = { .row = row, .args = row->args };
    t.dst = picture_described((climg_desc){ width, height, dst.layout, dst.type, count });
    if (op->size == SIZE_BINS) {
        t.dst.desc.width = row->args.bins ? row->args.bins : 1;
        t.dst.desc.height = 1;
    }
    pixel_format src = row->src[0];
    for (int i = 0; i < op->sources; i++) {
        src = row->src[i].layout ? row->src[i] : src;
        t.src[i] = picture_described((climg_desc){ width, height, src.layout, src.type, count });
    }
    return t;
}

void trial_free(trial *t)
{
    for (int i = 0; i < MAX_SOURCES; i++)
        picture_free(&t->src[i]);
    picture_free(&t->dst);
    free(t->extra);
}

static int draw_choice(const choice *choices, int index, rng *random)
{
    int count = 1;
    while (choices[count].name)
        count++;
    return choices[index ? index % count : rng_int(random, 0, count - 1)].value;
}

/* The default, its neighbours, the ends of the range, and anything between. */
static double draw_number(const option *spec, int index, rng *random)
{
    const double low = fmax(spec->min, -1e3), high = fmin(spec->max, 1e3);
    const double any = rng_real(random, low, high);
    const double usual = spec->preset ? strtod(spec->preset, NULL) : any;
    const double turns[] = {
        usual, usual + 1, high, usual - 1, usual, low, usual + 2, any, any, any
    };
    const double drawn = fmin(fmax(turns[index % LENGTH_OF(turns)], low), high);
    return spec->odd ? (int)drawn | 1 : drawn;
}

static bool is_int(const option *spec)
{
    return spec->whole || spec->kind == OPTION_CHOICE;
}

void op_set_argument(op_args *a, const option *spec, double value)
{
    if (is_int(spec))
        memcpy((char *)a + spec->slot, &(int){ (int)value }, sizeof(int));
    else
        memcpy((char *)a + spec->slot, &value, sizeof value);
}

void op_draw(const operation *op, trial *t, rng *random)
{
    static const char zeros[sizeof(double)];
    for (const option *spec = op->options; spec < op->options + option_count(op->options); spec++) {
        const size_t bytes = is_int(spec) ? sizeof(int) : sizeof(double);
        if (spec->slot && memcmp((char *)&t->args + spec->slot, zeros, bytes) == 0)
            op_set_argument(&t->args, spec,
                            spec->choices ? draw_choice(spec->choices, t->index, random)
                                          : draw_number(spec, t->index, random));
    }
    if (op->draw)
        op->draw(t, random);
}

climg_status op_call(const operation *op, const op_args *a, climg_image *const *src,
                     climg_image *dst)
{
    if (op->unary)
        return op->unary(src[0], dst);
    if (op->binary)
        return op->binary(src[0], src[1], dst);
    if (op->shifted)
        return op->shifted(src[0], src[1], dst, a->shift);
    if (op->window)
        return op->window(src[0], dst, a->width, a->height, BORDER_PARAMS(a));
    return op->call(a, src, dst);
}

/* How far a result with an f32 operand may move before it is rounded to another type. */
static double first_rounding(double value, climg_type type)
{
    if (!isfinite(value))
        return 0;
    return type == CLIMG_S32 ? 0x1p-12 : fabs(value) * 0x1p-24;
}

picture op_whole(const operation *op, const trial *t)
{
    if (!op->whole)
        return (picture){ 0 };
    picture out = picture_new(t->dst.desc);
    op->whole(t, &out);
    return out;
}

expected op_expect(const operation *op, const trial *t, place at)
{
    expected out = { .exact = op->exact };
    if (op->whole) {
        memcpy(out.value, picture_read(&t->whole, at), (size_t)t->dst.channels * sizeof(double));
        return out;
    }
    if (op->reference) {
        op->reference(t, at, &out);
        return out;
    }
    op_samples s = { .type = t->dst.desc.type, .args = &t->args };
    for (int c = 0; c < t->dst.channels; c++) {
        s.a = source_sample(t, 0, at, c);
        s.b = op->sources > 1 ? source_sample(t, 1, at, c) : 0;
        s.is_alpha = c == 3 && layout_has_alpha(t->dst.desc.layout);
        out.value[c] = op->formula(s);
        if (op->sources > 1 && t->src[1].desc.type == CLIMG_F32 && t->src[0].desc.type != CLIMG_F32)
            out.below[c] = out.above[c] = first_rounding(out.value[c], s.type);
    }
    return out;
}

bool op_needs_stored_dst(const operation *op, const op_args *a)
{
    return op->writes_part || a->border == CLIMG_BORDER_KEEP;
}

size_t op_length(const operation *op, const trial *t)
{
    const int each = op->per_channel ? op->per_channel(t) : 1;
    return (size_t)t->src[0].desc.count * (size_t)t->src[0].channels * (size_t)each;
}

size_t op_result_count(const operation *op, const op_args *a)
{
    return a->length * (size_t)(op->arrays ? op->arrays : 1) * (a->places ? 3 : 1);
}

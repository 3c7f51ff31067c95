#include "catalog/ops/windows.h"

climg_status step_over_rectangle(step *s)
{
    const option_value *size = step_list(s, "size");
    const climg_border_params border = step_border(s);
    return s->op->window(s->src, step_output(s, s->desc), (int)size->numbers[0],
                         (int)size->numbers[size->count - 1], &border);
}

/* Windows shrink on large images, where the reference would be slow. */
void draw_window(trial *t, rng *random)
{
    static const int sides[][2] = { { 4, 2 }, { 1, 1 },   { 9, 9 },   { 127, 2 }, { 1, 70 },
                                    { 3, 1 }, { 16, 17 }, { 31, 31 }, { 2, 19 } };
    const int *side = sides[t->index % LENGTH_OF(sides)];
    const climg_desc src = t->src[0].desc;
    const bool is_slow = (double)src.width * src.height * src.count * side[0] * side[1] > 2e6;
    (void)random;
    if (t->args.width == 0) {
        t->args.width = is_slow ? 10 : side[0];
        t->args.height = is_slow ? 3 : side[1];
    }
    for (int c = 0; c < 4; c++)
        t->args.value.v[c] = round_to(src.type, t->args.value.v[c]);
}

int compare_samples(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return isnan(a) || isnan(b) ? !isnan(b) - !isnan(a) : (a > b) - (a < b);
}

int tap_count(const trial *t)
{
    return t->args.width * t->args.height;
}

const double *tap(const trial *t, place at, int index)
{
    const int width = t->args.width, height = t->args.height;
    return bordered_pixel(t, t->args.border ? t->args.border : CLIMG_BORDER_REPLICATE, at.item,
                          at.x + index % width - width / 2, at.y + index / width - height / 2);
}

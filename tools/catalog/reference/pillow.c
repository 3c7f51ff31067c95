/* Resizing as Pillow does: weights in 22 bits, and whole levels after each of the two passes. */
#include "catalog/reference/sampling.h"

#include <stdlib.h>

typedef struct window {
    int first, count;
    double *weights;
} window;

static window nearest_window(int d, double ratio)
{
    double position = ratio * 0.5;
    for (int i = 0; i < d; i++)
        position += ratio;
    const window one = { (int)position, 1, zeroed(sizeof(double)) };
    one.weights[0] = 1;
    return one;
}

static window window_of(climg_filter filter, int d, int from, int to)
{
    const double ratio = (double)from / to, width = fmax(ratio, 1), centre = (d + 0.5) * ratio;
    if (filter == CLIMG_FILTER_NEAREST)
        return nearest_window(d, ratio);
    const double lobes = filter == CLIMG_FILTER_AREA      ? 0.5
                         : filter == CLIMG_FILTER_LANCZOS ? 3
                         : filter == CLIMG_FILTER_CUBIC   ? 2
                                                          : 1;
    window w = { .first = (int)fmax(floor(centre - lobes * width + 0.5), 0) };
    w.count = (int)fmin(floor(centre + lobes * width + 0.5), from) - w.first;
    w.weights = zeroed((size_t)w.count * sizeof(double));
    double total = 0;
    for (int k = 0; k < w.count; k++) {
        const double x = (w.first + k - centre + 0.5) * (1 / width);
        w.weights[k] =
            filter == CLIMG_FILTER_AREA ? x > -0.5 && x <= 0.5 : filter_weight(filter, x);
        total += w.weights[k];
    }
    for (int k = 0; k < w.count; k++)
        w.weights[k] = ldexp(round(ldexp(w.weights[k] / total, 22)), -22);
    return w;
}

static double level(double value)
{
    return fmin(fmax(floor(value + 0.5), 0), 255);
}

void expect_resized_by_pillow(const trial *t, climg_rect part, place at, expected *out)
{
    const climg_desc to = t->dst.desc;
    const window across = window_of(t->args.filter, at.x, part.width, to.width);
    const window down = window_of(t->args.filter, at.y, part.height, to.height);
    const bool premultiplies = layout_has_alpha(to.layout) &&
                               t->args.filter != CLIMG_FILTER_NEAREST &&
                               (part.width != to.width || part.height != to.height);
    for (int c = 0; c < t->dst.channels; c++) {
        double total = 0;
        for (int j = 0; j < down.count; j++) {
            double row = 0;
            for (int i = 0; i < across.count; i++) {
                const place from = { at.item, part.x + across.first + i, part.y + down.first + j };
                const double *pixel = source_pixel(t, 0, from);
                row += across.weights[i] *
                       (premultiplies && c < 3 ? level(pixel[c] * pixel[3] / 255) : pixel[c]);
            }
            total += down.weights[j] * level(row);
        }
        out->value[c] = level(total);
    }
    for (int c = 0; c < 3 && premultiplies && out->value[3] > 0; c++)
        out->value[c] = fmin(floor(255 * out->value[c] / out->value[3]), 255);
    out->exact = true;
    free(across.weights);
    free(down.weights);
}

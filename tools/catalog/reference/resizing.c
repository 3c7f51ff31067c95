/* Resizing, by every filter. */
#include "catalog/reference/sampling.h"

#include <stdlib.h>

typedef struct tap {
    int index;
    double weight;
} tap;

double resize_position(climg_align align, int64_t d, int64_t from, int64_t to)
{
    const int64_t quarters = align == CLIMG_ALIGN_NPP   ? 4 * d * from - (to > from ? to : 0)
                             : align == ALIGN_TRUNCATED ? 4 * d * from - 2 * to
                                                        : (4 * d + 2) * from - 2 * to;
    return (double)quarters / (double)(4 * to);
}

static int clamped(double index, int size)
{
    return index < 0 ? 0 : index < size ? (int)index : size - 1;
}

/* Those of sample d along one axis, for the caller to free. */
static tap *find_taps(const op_args *a, int d, int from, int to, int *count)
{
    const bool by_area = a->filter == CLIMG_FILTER_AREA;
    const double ratio = (double)from / to, width = a->antialias || by_area ? fmax(ratio, 1) : 1;
    const double position = resize_position(by_area ? CLIMG_ALIGN_CENTER : a->align, d, from, to);
    const int lobes = a->filter == CLIMG_FILTER_LANCZOS ? 3
                      : a->filter == CLIMG_FILTER_CUBIC ? 2
                                                        : 1;
    const int first = (int)floor(position - lobes * width),
              last = (int)ceil(position + lobes * width);

    tap *taps = zeroed((size_t)(last - first + 1) * sizeof *taps);
    double total = 0;
    *count = 0;
    for (int i = first; i <= last; i++) {
        const double weight = by_area ? fmax(fmin(i + 1, (d + 1) * ratio) - fmax(i, d * ratio), 0)
                                      : filter_weight(a->filter, (i - position) / width);
        if (fabs(weight) < 1e-12 || (a->antialias && (i < 0 || i >= from)))
            continue;
        taps[(*count)++] = (tap){ clamped(i, from), weight };
        total += weight;
    }
    for (int k = 0; k < *count; k++)
        taps[k].weight /= total;
    return taps;
}

static int nearest_index(const op_args *a, int d, int from, int to)
{
    return clamped(floor(resize_position(a->align, d, from, to) + 0.5), from);
}

void expect_resized(const trial *t, climg_rect part, place at, expected *out)
{
    const climg_desc to = t->dst.desc;
    if (t->args.filter == CLIMG_FILTER_NEAREST) {
        at.x = part.x + nearest_index(&t->args, at.x, part.width, to.width);
        at.y = part.y + nearest_index(&t->args, at.y, part.height, to.height);
        out->exact = true;
        expect_pixel(out, source_pixel(t, 0, at), t->dst.channels);
        return;
    }
    int columns = 0, rows = 0;
    tap *across = find_taps(&t->args, at.x, part.width, to.width, &columns);
    tap *down = find_taps(&t->args, at.y, part.height, to.height, &rows);
    blend sum = { .of = &t->src[0] };
    for (int j = 0; j < rows; j++)
        for (int i = 0; i < columns; i++) {
            const place from = { at.item, part.x + across[i].index, part.y + down[j].index };
            blend_add(&sum, source_pixel(t, 0, from), across[i].weight * down[j].weight);
        }
    blend_expect(&sum, out);
    free(across);
    free(down);
}

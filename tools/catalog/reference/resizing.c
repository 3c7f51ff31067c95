/* Resizing, by every filter. */
#include "catalog/reference/frames.h"

#include <stdlib.h>

typedef struct tap {
    int pixel;
    double weight;
} tap;

/* `from` pixels, starting at `origin`, become `to`. A sample stands for a block of pixels, and lies
   `offset` past the first. */
typedef struct stretch {
    int origin, from, to, block;
    double offset;
} stretch;

double resize_position(climg_align align, double d, double from, double to)
{
    if (align == CLIMG_ALIGN_CORNERS)
        return to > 1 ? d * (from - 1) / (to - 1) : 0;
    const double quarters = align == CLIMG_ALIGN_NPP   ? 4 * d * from - (to > from ? to : 0)
                            : align == ALIGN_TRUNCATED ? 4 * d * from - 2 * to
                                                       : (4 * d + 2) * from - 2 * to;
    return quarters / (4 * to);
}

static double spacing(climg_align align, stretch s)
{
    return align == CLIMG_ALIGN_CORNERS ? resize_position(align, 1, s.from, s.to)
                                        : (double)s.from / s.to;
}

static double mitchell(double b, double c, double distance)
{
    const double d = fabs(distance);
    if (d < 1)
        return ((12 - 9 * b - 6 * c) * d * d * d + (12 * b + 6 * c - 18) * d * d + 6 - 2 * b) / 6;
    return d >= 2 ? 0
                  : ((-b - 6 * c) * d * d * d + (6 * b + 30 * c) * d * d - (12 * b + 48 * c) * d +
                     8 * b + 24 * c) /
                        6;
}

static double tap_weight(const op_args *a, double distance, double ratio)
{
    if (a->filter == CLIMG_FILTER_NEAREST)
        return distance > -0.5 && distance <= 0.5;
    if (a->filter == CLIMG_FILTER_AREA)
        return fmax(fmin(distance + 0.5, ratio / 2) - fmax(distance - 0.5, -ratio / 2), 0);
    const double scaled = a->antialias ? distance / fmax(ratio, 1) : distance;
    return a->cubic_b != 0 || a->cubic_c != 0 ? mitchell(a->cubic_b, a->cubic_c, scaled)
                                              : filter_weight(a->filter, scaled);
}

/* Those of a pixel's sample along one axis, for the caller to free. */
static tap *find_taps(const op_args *a, stretch s, int pixel, int *count)
{
    const bool by_area = a->filter == CLIMG_FILTER_AREA;
    const climg_align align = by_area ? CLIMG_ALIGN_CENTER : a->align;
    const double site = resize_position(align, pixel - pixel % s.block + s.offset, s.from, s.to);
    const double position = (s.origin + site - s.offset) / s.block, ratio = spacing(align, s);
    const double reach = 1 + 3 * (a->antialias || by_area ? fmax(ratio, 1) : 1);
    const int first = (int)floor(position - reach), last = (int)ceil(position + reach);
    const int lowest = s.origin / s.block, highest = (s.origin + s.from - 1) / s.block;

    tap *taps = zeroed((size_t)(last - first + 1) * sizeof *taps);
    double total = 0;
    *count = 0;
    for (int i = first; i <= last; i++) {
        const double weight = tap_weight(a, i - position, ratio);
        const int inside = i < lowest ? lowest : i > highest ? highest : i;
        if (fabs(weight) < 1e-12 || (a->antialias && !by_area && inside != i))
            continue;
        taps[(*count)++] = (tap){ inside * s.block, weight };
        total += weight;
    }
    for (int k = 0; k < *count; k++)
        taps[k].weight /= total;
    return taps;
}

static void expect_stretched(const trial *t, stretch along_x, stretch along_y, place at,
                             expected *out)
{
    int columns = 0, rows = 0;
    tap *across = find_taps(&t->args, along_x, at.x, &columns);
    tap *down = find_taps(&t->args, along_y, at.y, &rows);
    if (t->args.filter == CLIMG_FILTER_NEAREST) {
        out->exact = true;
        expect_pixel(out, source_pixel(t, 0, (place){ at.item, across->pixel, down->pixel }),
                     t->dst.channels);
    } else {
        blend sum = { .of = &t->src[0] };
        for (int j = 0; j < rows; j++)
            for (int i = 0; i < columns; i++) {
                const place from = { at.item, across[i].pixel, down[j].pixel };
                blend_add(&sum, source_pixel(t, 0, from), across[i].weight * down[j].weight);
            }
        blend_expect(&sum, out);
    }
    free(across);
    free(down);
}

void expect_resized(const trial *t, climg_rect part, place at, expected *out)
{
    if (t->args.exact == CLIMG_EXACT_PILLOW) {
        expect_resized_by_pillow(t, part, at, out);
        return;
    }
    const climg_desc to = t->dst.desc;
    stretch along_x = { part.x, part.width, to.width, 1, 0 };
    stretch along_y = { part.y, part.height, to.height, 1, 0 };
    expect_stretched(t, along_x, along_y, at, out);
    if (!layout_is_video(to.layout))
        return;
    along_x.block = layout_block_width(to.layout);
    along_y.block = layout_block_height(to.layout);
    along_x.offset = chroma_site_x(t);
    along_y.offset = chroma_site_y(t);
    expected chroma = { .exact = false };
    expect_stretched(t, along_x, along_y, at, &chroma);
    expect_with_chroma(t, &chroma, out);
}

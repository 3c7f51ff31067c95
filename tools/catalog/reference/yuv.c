#include "catalog/reference/yuv.h"

#include "catalog/reference/sampling.h"

/* R, G and B, or Y, U and V. */
typedef struct triple {
    double v[3];
} triple;

double highest_level_of(climg_desc desc)
{
    return layout_is_video(desc.layout) ? pow(2, layout_bits(desc.layout)) - 1
                                        : type_white(desc.type);
}

static double level_at(const trial *t, place at, int c)
{
    const climg_desc src = t->src[0].desc;
    at.x = (int)fmin(fmax(at.x, 0), src.width - 1);
    at.y = (int)fmin(fmax(at.y, 0), src.height - 1);
    const double sample = source_sample(t, 0, at, layout_is_bgr(src.layout) ? 2 - c : c);
    return fmin(floor(sample / layout_level_unit(src.layout)), highest_level_of(src));
}

/* The two blocks whose chroma lies on either side of a pixel, by their first pixels. `site` is
   where chroma lies in its block. */
typedef struct neighbours {
    int first, second;
    double share; /* of the second */
} neighbours;

static neighbours neighbours_of(int pixel, bool interpolates, double site)
{
    if (!interpolates)
        return (neighbours){ pixel, pixel, 0 };
    const double blocks = (pixel - site) / 2;
    const int first = 2 * (int)floor(blocks);
    return (neighbours){ first, first + 2, blocks - floor(blocks) };
}

static triple source_levels(const trial *t, place at)
{
    const climg_layout from = t->src[0].desc.layout, to = t->dst.desc.layout;
    const bool linear = t->args.chroma == CLIMG_CHROMA_LINEAR;
    const neighbours x =
        neighbours_of(at.x, linear && layout_block_width(from) > layout_block_width(to),
                      t->args.siting == CLIMG_SITING_CENTER ? 0.5 : 0);
    const neighbours y =
        neighbours_of(at.y, linear && layout_block_height(from) > layout_block_height(to), 0.5);
    triple out = { { level_at(t, at, 0) } };
    for (int i = 0; i < 4; i++) {
        const place corner = { at.item, i % 2 ? x.second : x.first, i / 2 ? y.second : y.first };
        const double weight = (i % 2 ? x.share : 1 - x.share) * (i / 2 ? y.share : 1 - y.share);
        for (int c = 1; c < 3 && weight > 0; c++)
            out.v[c] += weight * level_at(t, corner, c);
    }
    return out;
}

/* The level of a signal in which black is 0 and white is 1, as BT.2100 quantises it. */
static double level_of(const trial *t, climg_desc desc, int c, double signal)
{
    const double top = highest_level_of(desc);
    if (!layout_is_video(desc.layout))
        return top * signal;
    if (t->args.yuv_range == CLIMG_RANGE_FULL || t->args.yuv_matrix == CLIMG_MATRIX_ANALOG)
        return top * signal + (c ? (top + 1) / 2 : 0);
    return (c ? 224 * signal + 128 : 219 * signal + 16) * (top + 1) / 256;
}

static const double red_shares[] = { 0.299, 0.299, 0.2126, 0.2627, 0.299 };
static const double blue_shares[] = { 0.114, 0.114, 0.0722, 0.0593, 0.114 };

static triple decoded(climg_yuv_matrix m, triple yuv)
{
    const double y = yuv.v[0], u = yuv.v[1], v = yuv.v[2], kr = red_shares[m], kb = blue_shares[m];
    if (m == CLIMG_MATRIX_ANALOG)
        return (triple){ { y + 1.140 * v, y - 0.394 * u - 0.581 * v, y + 2.032 * u } };
    const double r = y + 2 * (1 - kr) * v, b = y + 2 * (1 - kb) * u;
    return (triple){ { r, (y - kr * r - kb * b) / (1 - kr - kb), b } };
}

static triple encoded(climg_yuv_matrix m, triple rgb)
{
    const double r = rgb.v[0], b = rgb.v[2], kr = red_shares[m], kb = blue_shares[m];
    const double y = kr * r + (1 - kr - kb) * rgb.v[1] + kb * b;
    if (m == CLIMG_MATRIX_ANALOG)
        return (triple){ { y, 0.492 * (b - y), 0.877 * (r - y) } };
    return (triple){ { y, (b - y) / (2 - 2 * kb), (r - y) / (2 - 2 * kr) } };
}

static triple by_standard(const trial *t, triple p)
{
    const climg_desc src = t->src[0].desc, dst = t->dst.desc;
    for (int c = 0; c < 3; c++) {
        const double zero = level_of(t, src, c, 0);
        p.v[c] = (p.v[c] - zero) / (level_of(t, src, c, 1) - zero);
    }
    if (!layout_is_video(src.layout))
        p = encoded(t->args.yuv_matrix, p);
    else if (!layout_is_video(dst.layout) && dst.layout != CLIMG_GRAY)
        p = decoded(t->args.yuv_matrix, p);
    for (int c = 0; c < 3; c++)
        p.v[c] = level_of(t, dst, c, p.v[c]);
    return p;
}

static triple by_weights(const double *row, triple p)
{
    triple out;
    for (int c = 0; c < 3; c++, row += 4)
        out.v[c] = row[0] * p.v[0] + row[1] * p.v[1] + row[2] * p.v[2] + row[3];
    return out;
}

/* A pixel's levels in dst, before it shares any. Past the edge, the edge repeats. */
static triple converted(const trial *t, place at)
{
    at.x = (int)fmin(fmax(at.x, 0), t->dst.desc.width - 1);
    at.y = (int)fmin(at.y, t->dst.desc.height - 1);
    const triple in = source_levels(t, at);
    triple out = t->args.yuv_matrix == CLIMG_MATRIX_CUSTOM ? by_weights(t->args.matrix, in)
                                                           : by_standard(t, in);
    for (int c = 0; c < 3; c++)
        out.v[c] = fmin(fmax(out.v[c], 0), highest_level_of(t->dst.desc));
    return out;
}

static void share_chroma(const trial *t, place at, triple *out)
{
    static const double on_left[] = { 0.25, 0.5, 0.25 }, midway[] = { 0, 0.5, 0.5 };
    const bool is_left = t->args.chroma == CLIMG_CHROMA_LINEAR &&
                         t->args.siting != CLIMG_SITING_CENTER &&
                         layout_block_width(t->src[0].desc.layout) == 1;
    const int rows = layout_block_height(t->dst.desc.layout);
    out->v[1] = out->v[2] = 0;
    for (int i = 0; i < 3 * rows; i++) {
        const double weight = (is_left ? on_left : midway)[i % 3] / rows;
        if (weight == 0)
            continue;
        const triple member =
            converted(t, (place){ at.item, at.x / 2 * 2 - 1 + i % 3, at.y / rows * rows + i / 3 });
        for (int c = 1; c < 3; c++)
            out->v[c] += weight * member.v[c];
    }
}

void expect_yuv(const trial *t, place at, expected *out)
{
    const climg_layout to = t->dst.desc.layout;
    const int unit = layout_level_unit(to);
    triple levels = converted(t, at);
    if (layout_block_width(to) > 1)
        share_chroma(t, at, &levels);
    for (int c = 0; c < 3; c++) {
        out->value[c] = levels.v[layout_is_bgr(to) ? 2 - c : c] * unit;
        /* The rule of one level, where that is many of a sample's steps. */
        out->below[c] = out->above[c] = unit - 1;
    }
    out->value[3] = type_white(t->dst.desc.type);
}

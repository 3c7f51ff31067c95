#include "catalog/reference/frames.h"

double chroma_site_x(const trial *t)
{
    const bool is_midway = t->args.siting == CLIMG_SITING_CENTER;
    return is_midway ? (layout_block_width(t->dst.desc.layout) - 1) / 2.0 : 0;
}

double chroma_site_y(const trial *t)
{
    return (layout_block_height(t->dst.desc.layout) - 1) / 2.0;
}

/* P010 rounds to 16 bits first, so a value that is all but a tie may go either way. */
static void keep_to_levels(climg_layout layout, int c, expected *out)
{
    const double unit = layout == CLIMG_P010 ? 64 : 1;
    const double level = fmin(fmax(out->value[c] / unit, 0), 1023);
    const bool is_near_tie = fabs(level - floor(level) - 0.5) < 0.01;
    out->value[c] = unit * rint(level);
    out->below[c] = is_near_tie ? out->value[c] - unit * floor(level) : 0;
    out->above[c] = is_near_tie ? unit * ceil(level) - out->value[c] : 0;
    out->exact = true;
}

void expect_with_chroma(const trial *t, const expected *chroma, expected *out)
{
    out->exact &= chroma->exact;
    for (int c = 0; c < 3; c++) {
        if (c > 0)
            out->value[c] = chroma->value[c];
        if (t->dst.desc.type == CLIMG_U16)
            keep_to_levels(t->dst.desc.layout, c, out);
    }
}

static const double *first_of_block(void *frame, place at)
{
    const climg_layout layout = ((const picture *)frame)->desc.layout;
    return picture_read(frame, (place){ at.item, at.x * layout_block_width(layout),
                                        at.y * layout_block_height(layout) });
}

static picture blocks_of(const picture *frame)
{
    climg_desc desc = frame->desc;
    desc.width = (desc.width - 1) / layout_block_width(desc.layout) + 1;
    desc.height = (desc.height - 1) / layout_block_height(desc.layout) + 1;
    desc.layout = CLIMG_RGB;
    picture blocks = picture_described(desc);
    blocks.fetch = first_of_block;
    blocks.owner = (void *)frame;
    return blocks;
}

static trial chroma_trial(const trial *t)
{
    trial chroma = *t;
    chroma.src[0] = blocks_of(&t->src[0]);
    chroma.dst = blocks_of(&t->dst);
    return chroma;
}

void expect_by_planes(const trial *t, place at, void (*reference)(const trial *, place, expected *),
                      void (*halve)(op_args *a, int block_width, int block_height), expected *out)
{
    reference(t, at, out);
    const climg_layout layout = t->dst.desc.layout;
    if (!layout_is_video(layout))
        return;
    const int width = layout_block_width(layout), height = layout_block_height(layout);
    trial blocks = chroma_trial(t);
    halve(&blocks.args, width, height);
    expected chroma = { .exact = out->exact };
    reference(&blocks, (place){ at.item, at.x / width, at.y / height }, &chroma);
    expect_with_chroma(t, &chroma, out);
}

void expect_moved(const trial *t, place at, bool swaps, bool mirrors_x, bool mirrors_y,
                  expected *out)
{
    const climg_desc src = t->src[0].desc;
    const int column = swaps ? at.y : at.x, row = swaps ? at.x : at.y;
    const place from = { at.item, mirrors_x ? src.width - 1 - column : column,
                         mirrors_y ? src.height - 1 - row : row };
    expect_pixel(out, source_pixel(t, 0, from), t->dst.channels);
    out->exact = true;
    if (!layout_is_video(src.layout))
        return;

    const int width = layout_block_width(src.layout), height = layout_block_height(src.layout);
    const double right = chroma_site_x(t) - at.x % width, down = chroma_site_y(t) - at.y % height;
    const double x =
        (from.x + (mirrors_x ? -1 : 1) * (swaps ? down : right) - chroma_site_x(t)) / width;
    const double y =
        (from.y + (mirrors_y ? -1 : 1) * (swaps ? right : down) - chroma_site_y(t)) / height;
    const trial blocks = chroma_trial(t);
    expected chroma = { .exact = true };
    for (int j = (int)floor(y); j <= (int)ceil(y); j++)
        for (int i = (int)floor(x); i <= (int)ceil(x); i++)
            for (int c = 1; c < 3; c++)
                chroma.value[c] +=
                    (1 - fabs(x - i)) * (1 - fabs(y - j)) *
                    bordered_pixel(&blocks, CLIMG_BORDER_REPLICATE, at.item, i, j)[c];
    expect_with_chroma(t, &chroma, out);
}

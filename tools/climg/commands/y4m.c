#include "y4m.h"

#include "catalog/reference/picture.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The first is a stream's default, and a format is written by the first name that suits it. */
static const struct y4m_colour {
    const char *name;
    climg_layout layout;
    climg_type type;
    climg_siting siting;
    bool is_pal_dv;
} colours[] = {
    { "420jpeg", CLIMG_I420, CLIMG_U8, CLIMG_SITING_CENTER },
    { "420mpeg2", CLIMG_I420, CLIMG_U8, CLIMG_SITING_LEFT },
    { "420paldv", CLIMG_I420, CLIMG_U8, CLIMG_SITING_LEFT, true },
    { "420", CLIMG_I420, CLIMG_U8, CLIMG_SITING_CENTER },
    { "422", CLIMG_I422, CLIMG_U8 },
    { "444", CLIMG_I444, CLIMG_U8 },
    { "420p10", CLIMG_I010, CLIMG_U16 },
    { "mono", CLIMG_GRAY, CLIMG_U8 },
    { "mono16", CLIMG_GRAY, CLIMG_U16 },
};

enum { COLOUR_COUNT = sizeof colours / sizeof *colours };

static outcome take_colour(const char *name, y4m_header *out)
{
    for (const struct y4m_colour *c = colours; c < colours + COLOUR_COUNT; c++)
        if (strcmp(name, c->name) == 0) {
            out->desc.layout = c->layout;
            out->desc.type = c->type;
            out->tags.siting = c->siting;
            out->is_pal_dv = c->is_pal_dv;
            return SUCCEEDED;
        }
    return failure("its y4m frames are C%.20s, which climg does not read; ask ffmpeg for -pix_fmt "
                   "yuv420p, yuv422p, yuv444p, yuv420p10le, gray or gray16le",
                   name);
}

/* Reads digits up to `end`, and steps past that. */
static bool take_number(const char **text, char end, int *out)
{
    char *rest = NULL;
    const long long value = strtoll(*text, &rest, 10);
    const bool is_number = isdigit((unsigned char)**text) && *rest == end && value <= INT_MAX;
    *out = (int)value;
    *text = rest + 1;
    return is_number;
}

static outcome take_side(const char *tag, int *out)
{
    const char *value = tag + 1;
    if (take_number(&value, '\0', out) && *out >= 1 && *out <= CLIMG_MAX_SIDE)
        return SUCCEEDED;
    return failure("its y4m header has '%.20s', and a side runs from 1 to %d", tag, CLIMG_MAX_SIDE);
}

static outcome take_ratio(const char *tag, int *out)
{
    const char *value = tag + 1;
    if (take_number(&value, ':', &out[0]) && take_number(&value, '\0', &out[1]))
        return SUCCEEDED;
    return failure("its y4m header has '%.30s', which is no ratio such as %c30000:1001", tag, *tag);
}

/* The format asks that unknown tags be ignored. */
static outcome take_tag(const char *tag, y4m_header *out)
{
    switch (*tag) {
    case 'W':
        return take_side(tag, &out->desc.width);
    case 'H':
        return take_side(tag, &out->desc.height);
    case 'F':
        return take_ratio(tag, out->rate);
    case 'A':
        return take_ratio(tag, out->aspect);
    case 'C':
        return take_colour(tag + 1, out);
    case 'I':
        out->scan = tag[1];
        return SUCCEEDED;
    default:
        if (strcmp(tag, "XCOLORRANGE=FULL") == 0)
            out->tags.range = CLIMG_RANGE_FULL;
        if (strcmp(tag, "XCOLORRANGE=LIMITED") == 0)
            out->tags.range = CLIMG_RANGE_LIMITED;
        return SUCCEEDED;
    }
}

outcome y4m_parse(char *tags, y4m_header *out)
{
    *out = (y4m_header){ .desc.count = 1 };
    TRY(take_colour(colours[0].name, out));
    while (tags)
        TRY(take_tag(strsep(&tags, " "), out));
    if (!out->desc.width || !out->desc.height)
        return failure("its y4m header lacks the %s", out->desc.width ? "height (H)" : "width (W)");
    return SUCCEEDED;
}

outcome y4m_layout_for(climg_desc desc, climg_layout *out)
{
    const char *layout = climg_layout_name(desc.layout), *type = climg_type_name(desc.type);
    if (desc.count > 1)
        return failure("y4m cannot hold a batch of %d; write bare samples (.raw, or --stream raw)",
                       desc.count);
    for (const struct y4m_colour *c = colours; c < colours + COLOUR_COUNT; c++) {
        const bool has_same_blocks =
            layout_is_video(desc.layout) && layout_is_video(c->layout) &&
            layout_block_width(desc.layout) == layout_block_width(c->layout) &&
            layout_block_height(desc.layout) == layout_block_height(c->layout);
        *out = c->layout;
        if (desc.type == c->type && (desc.layout == c->layout || has_same_blocks))
            return SUCCEEDED;
    }
    return failure(
        "y4m cannot hold %s %s; end with the step `color to=i420`, or write bare samples "
        "(.raw, or --stream raw)",
        layout, type);
}

static const char *colour_name(const y4m_header *header)
{
    const bool is_centered = header->tags.siting == CLIMG_SITING_CENTER;
    const struct y4m_colour *c = colours;
    while (c->layout != header->desc.layout || c->type != header->desc.type ||
           (c->siting && ((c->siting == CLIMG_SITING_CENTER) != is_centered ||
                          c->is_pal_dv != (header->is_pal_dv && !is_centered))))
        c++;
    return c->name;
}

void y4m_format(const y4m_header *header, char line[Y4M_LINE_BYTES])
{
    static const char *const ranges[] = { [CLIMG_RANGE_DEFAULT] = "",
                                          [CLIMG_RANGE_LIMITED] = " XCOLORRANGE=LIMITED",
                                          [CLIMG_RANGE_FULL] = " XCOLORRANGE=FULL" };
    const bool has_rate = header->rate[0] && header->rate[1];
    const bool has_fields = header->scan == 't' || header->scan == 'b';
    snprintf(line, Y4M_LINE_BYTES, Y4M_MAGIC "W%d H%d F%d:%d I%c A%d:%d C%s%s\n",
             header->desc.width, header->desc.height, has_rate ? header->rate[0] : 25,
             has_rate ? header->rate[1] : 1, has_fields ? header->scan : 'p', header->aspect[0],
             header->aspect[1], colour_name(header), ranges[header->tags.range]);
}

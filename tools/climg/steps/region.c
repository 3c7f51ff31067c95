#include "families.h"

/* clang-format off */
#define RECT_OPTIONS(needed)                                                                       \
    { "x", "the left edge", OFFSET, .preset = "0", .need = (needed) },                             \
    { "y", "the top edge", OFFSET, .preset = "0", .need = (needed) },                              \
    { "w", "the width; by default, up to the right edge", SIDE, .need = (needed) },                \
    { "h", "the height; by default, down to the bottom", SIDE, .need = (needed) }
/* clang-format on */

/* At least 1, so that a start beyond the edge is reported as that, and not as an empty size. */
static int rest_of(int length, int start)
{
    return start < length ? length - start : 1;
}

static climg_rect chosen_rect(const step *s)
{
    const int x = step_int(s, "x");
    const int y = step_int(s, "y");
    return (climg_rect){ x, y, step_int_or(s, "w", rest_of(s->desc.width, x)),
                         step_int_or(s, "h", rest_of(s->desc.height, y)) };
}

static climg_status crop(step *s)
{
    s->result = step_view(s, s->src, chosen_rect(s));
    return CLIMG_OK;
}

static climg_status fill(step *s)
{
    const climg_rect rect = chosen_rect(s);
    const climg_scalar color = step_color(s, "value");
    if (!rect.x && !rect.y && rect.width == s->desc.width && rect.height == s->desc.height)
        return climg_fill(step_output(s, s->desc), color);
    return climg_fill(step_view(s, step_output_copy(s), rect), color);
}

static climg_status paste(step *s)
{
    const climg_image *piece = step_file(s, "with", s->desc.layout, s->desc.type);
    const climg_desc size = climg_image_desc(piece);
    const climg_rect place = { step_int(s, "x"), step_int(s, "y"), size.width, size.height };
    return climg_copy(piece, step_view(s, step_output_copy(s), place));
}

static climg_status pad(step *s)
{
    const int left = step_int(s, "left");
    const int top = step_int(s, "top");
    const climg_border_params border = step_border(s);
    climg_image *dst = step_output_sized(s, left + s->desc.width + step_int(s, "right"),
                                         top + s->desc.height + step_int(s, "bottom"));
    return climg_pad(s->src, dst, left, top, &border);
}

static const step_type types[] = {
    {
        .name = "crop",
        .summary = "keep a rectangle",
        .example = "photo.jpg part.png crop x=100 y=50 w=320 h=240",
        .run = crop,
        .options = { RECT_OPTIONS(NEED_ANY) },
    },
    {
        .name = "fill",
        .summary = "set the image, or a rectangle of it, to one colour",
        .example = "photo.jpg hidden.png fill value=255,0,0 x=20 y=20 w=200 h=60",
        .run = fill,
        .options = {
            { "value", "the colour", PER_CHANNEL, .need = NEED_THIS },
            RECT_OPTIONS(NEED_NOT),
        },
    },
    {
        .name = "paste",
        .summary = "replace a rectangle with another image",
        .example = "photo.jpg stamped.png paste with=logo.png x=16 y=16",
        .run = paste,
        .shows_with = true,
        .options = {
            { "with", "the image to paste, which is converted to this one's layout and type",
              TEXT("FILE"), .need = NEED_THIS },
            { "x", "where its left edge goes", OFFSET, .preset = "0" },
            { "y", "where its top edge goes", OFFSET, .preset = "0" },
        },
    },
    {
        .name = "pad",
        .summary = "add a border",
        .example = "photo.jpg square.png pad top=80 bottom=80 value=114",
        .run = pad,
        .options = {
            { "left", "columns to add on the left", OFFSET, .preset = "0", .need = NEED_ANY },
            { "top", "rows to add above", OFFSET, .preset = "0", .need = NEED_ANY },
            { "right", "columns to add on the right", OFFSET, .preset = "0", .need = NEED_ANY },
            { "bottom", "rows to add below", OFFSET, .preset = "0", .need = NEED_ANY },
            BORDER_OPTIONS("constant"),
        },
    },
};

const step_family region_steps = { "Region", types, LENGTH_OF(types) };

#include "families.h"

static climg_status blend(step *s)
{
    const double *weights = step_list(s, "weights")->numbers;
    return climg_weighted_sum(s->src, step_operand(s), step_output(s, s->desc), weights[0],
                              weights[1], step_number(s, "offset"));
}

static climg_status over(step *s)
{
    const climg_image *top =
        step_file(s, "with", step_is_bgr(s) ? CLIMG_BGRA : CLIMG_RGBA, s->desc.type);
    const climg_desc size = climg_image_desc(top);
    const climg_rect place = { step_int(s, "x"), step_int(s, "y"), size.width, size.height };
    if (!place.x && !place.y && size.width == s->desc.width && size.height == s->desc.height)
        return climg_alpha_over(top, s->src, step_output(s, s->desc));
    climg_image *covered = step_view(s, step_output_copy(s), place);
    return climg_alpha_over(top, covered, covered);
}

static climg_status replace(step *s)
{
    const climg_image *mask = step_file_like_src(s, "mask");
    if (step_has(s, "value"))
        return climg_fill_masked(mask, step_output_copy(s), step_color(s, "value"));
    return climg_copy_masked(step_file(s, "with", s->desc.layout, s->desc.type), mask,
                             step_output_copy(s));
}

static const step_type types[] = {
    {
        .name = "blend",
        .summary = "take a weighted sum with an image or a constant",
        .example = "photo.jpg faded.png blend with=other.png weights=0.7,0.3",
        .run = blend,
        .shows_with = true,
        .options = {
            OPERAND_OPTIONS,
            { "weights", "of this image and of the second", NUMBERS(2, 2), .preset = "0.5,0.5" },
            { "offset", "what to add to the sum", NUMBER, .preset = "0" },
        },
    },
    {
        .name = "over",
        .summary = "lay an image with alpha over this one",
        .example = "photo.jpg branded.png over with=logo.png x=16 y=16",
        .run = over,
        .shows_with = true,
        .options = {
            { "with", "the image on top", TEXT("FILE"), .need = NEED_THIS },
            { "x", "where its left edge goes", OFFSET, .preset = "0" },
            { "y", "where its top edge goes", OFFSET, .preset = "0" },
        },
    },
    {
        .name = "replace",
        .summary = "copy an image or a colour to where a mask is not 0",
        .example = "photo.jpg marked.png replace mask=mask.png value=255,0,0",
        .run = replace,
        .shows_with = true,
        .options = {
            { "mask", "a u8 image of the same size", TEXT("FILE"), .need = NEED_THIS },
            OPERAND_OPTIONS,
        },
    },
};

const step_family composite_steps = { "Compositing", types, LENGTH_OF(types) };

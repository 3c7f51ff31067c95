/* The images that a step asks for. It asks in the same order on every frame, so each request has a
   slot, whose image serves again while the request stays the same. */
#include "catalog/reference/picture.h"
#include "pipeline.h"

#include <assert.h>
#include <math.h>
#include <string.h>

step_image *step_slot(step *s, image_origin origin, climg_desc asked)
{
    assert(s->images_used < MAX_STEP_IMAGES);
    step_image *slot = &s->images[s->images_used++];
    if (origin == MADE_EACH_TIME || slot->origin != origin ||
        memcmp(&slot->asked, &asked, sizeof asked) != 0) {
        climg_image_release(slot->image);
        *slot = (step_image){ .asked = asked, .origin = origin };
    }
    return slot;
}

static void note(step *s, climg_status status)
{
    if (s->state == SUCCEEDED)
        s->state = checked(status);
}

static climg_image *make(step *s, image_origin origin, climg_desc desc)
{
    climg_context *context = s->pipeline->context;
    step_image *slot = step_slot(s, origin, desc);
    if (!slot->image)
        note(s, origin == MADE_STORED ? climg_image_create_desc(context, desc, &slot->image)
                                      : climg_image_virtual_desc(context, desc, &slot->image));
    return slot->image;
}

bool step_is_bgr(const step *s)
{
    const climg_layout layout = s->desc.layout;
    return layout == CLIMG_BGR || layout == CLIMG_BGRA || layout == CLIMG_BGRX ||
           layout == CLIMG_BGR_PLANAR;
}

climg_image *step_temporary(step *s, climg_desc desc)
{
    return make(s, s->pipeline->unfused ? MADE_STORED : MADE_VIRTUAL, desc);
}

climg_image *step_output(step *s, climg_desc desc)
{
    climg_image *output = step_temporary(s, desc);
    s->result = output;
    return output;
}

climg_image *step_output_sized(step *s, int width, int height)
{
    climg_desc desc = s->desc;
    desc.width = width;
    desc.height = height;
    return step_output(s, desc);
}

climg_image *step_output_as(step *s, climg_layout layout, climg_type type)
{
    climg_desc desc = s->desc;
    desc.layout = layout;
    desc.type = type;
    return step_output(s, desc);
}

climg_image *step_output_copy(step *s)
{
    climg_image *output = make(s, MADE_STORED, s->desc);
    note(s, climg_copy(s->src, output));
    s->result = output;
    return output;
}

climg_image *step_constant(step *s, climg_desc desc, climg_scalar value)
{
    step_image *slot = step_slot(s, MADE_EACH_TIME, desc);
    note(s, climg_image_constant_desc(s->pipeline->context, desc, value, &slot->image));
    return slot->image;
}

climg_image *step_view(step *s, const climg_image *parent, climg_rect rect)
{
    step_image *slot = step_slot(s, MADE_EACH_TIME, s->desc);
    note(s, climg_image_roi(parent, rect, &slot->image));
    return slot->image;
}

const climg_image *step_crop(step *s, const climg_image *parent, climg_rect rect)
{
    climg_desc desc = climg_image_desc(parent);
    const int across = layout_block_width(desc.layout), down = layout_block_height(desc.layout);
    const int right = desc.width - rect.x - rect.width, below = desc.height - rect.y - rect.height;
    const bool starts_well = rect.x % across == 0 && rect.y % down == 0 && right >= 0 && below >= 0;
    const bool cuts_block = (rect.width % across && right) || (rect.height % down && below);
    if (!starts_well || !cuts_block || desc.count > 1)
        return step_view(s, parent, rect);
    desc.width = rect.width;
    desc.height = rect.height;
    climg_image *copy = step_temporary(s, desc);
    note(s, climg_resize_rects(parent, copy, &rect, 1,
                               CLIMG_WITH(climg_resize_params, .filter = CLIMG_FILTER_NEAREST)));
    return copy;
}

const climg_image *step_file(step *s, const char *name, climg_layout layout, climg_type type)
{
    return s->pipeline->load_file(s, name, layout, type);
}

const climg_image *step_file_like_src(step *s, const char *name)
{
    /* Files load as RGB or RGBA, while an earlier step may have reordered src's channels. */
    const climg_image *file = step_file(s, name, CLIMG_LAYOUT_NONE, CLIMG_TYPE_NONE);
    const climg_layout layout = climg_image_desc(file).layout;
    if (layout == s->desc.layout ||
        climg_layout_channels(layout) != climg_layout_channels(s->desc.layout))
        return file;
    climg_desc reordered = climg_image_desc(file);
    reordered.layout = s->desc.layout;
    climg_image *operand = step_temporary(s, reordered);
    note(s, climg_convert_color(file, operand, NULL));
    return operand;
}

const climg_image *step_file_as_src(step *s, const char *name)
{
    if (!layout_is_video(s->desc.layout))
        return step_file(s, name, s->desc.layout, s->desc.type);
    const climg_image *file = step_file(s, name, CLIMG_LAYOUT_NONE, s->desc.type);
    climg_desc desc = climg_image_desc(file);
    desc.layout = s->desc.layout;
    const climg_color_params video = step_video(s);
    climg_image *encoded = step_temporary(s, desc);
    note(s, climg_convert_color(file, encoded, &video));
    return encoded;
}

const climg_image *step_as_mask(step *s, const climg_image *image)
{
    climg_desc desc = climg_image_desc(image);
    if (!image || (desc.layout == CLIMG_GRAY && desc.type == CLIMG_U8))
        return image;
    const bool has_alpha = layout_has_alpha(desc.layout);
    const double any = INFINITY;
    desc.layout = CLIMG_GRAY;
    desc.type = CLIMG_U8;
    climg_image *mask = step_temporary(s, desc);
    note(s, climg_in_range(image, mask, (climg_scalar){ { 0, 0, 0, -any } },
                           (climg_scalar){ { 0, 0, 0, any } }));
    if (has_alpha) {
        climg_image *clear = step_temporary(s, desc);
        note(s, climg_in_range(image, clear, (climg_scalar){ { -any, -any, -any, 0 } },
                               (climg_scalar){ { any, any, any, 0 } }));
        note(s, climg_or(mask, clear, mask));
    }
    note(s, climg_not(mask, mask));
    return mask;
}

/* Whether f32 holds the numbers better than an integer type does. Past 2^24 it lacks whole ones. */
static bool needs_f32(const option_value *list, climg_type type)
{
    bool has_other = false;
    for (int i = 0; i < list->count; i++) {
        const double number = list->numbers[i];
        if (type == CLIMG_S32 && fabs(number) > 0x1p24 && round_to(CLIMG_F32, number) != number)
            return false;
        has_other |= round_to(type, number) != number;
    }
    return has_other && !type_is_float(type);
}

const climg_image *step_operand(step *s)
{
    if (step_has(s, "with"))
        return step_file_like_src(s, "with");
    if (layout_is_video(s->desc.layout) || !needs_f32(step_list(s, "value"), s->desc.type))
        return step_constant(s, s->desc, step_samples(s, "value"));
    climg_desc real = s->desc;
    real.type = CLIMG_F32;
    return step_constant(s, real, step_scalar(s, "value"));
}

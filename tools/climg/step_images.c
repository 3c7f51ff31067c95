/* The images that a step asks for. It asks in the same order on every frame, so each request has a
   slot, whose image serves again while the request stays the same. */
#include "pipeline.h"

#include <assert.h>
#include <string.h>

#ifdef CLIMG_HAVE_IO
#include "commands/files.h"
#include "commands/input.h"
#endif

/* Returns the next slot, emptied unless its image can serve again. */
static step_image *next_slot(step *s, image_origin origin, climg_desc asked)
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
    step_image *slot = next_slot(s, origin, desc);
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
    step_image *slot = next_slot(s, MADE_EACH_TIME, desc);
    note(s, climg_image_constant_desc(s->pipeline->context, desc, value, &slot->image));
    return slot->image;
}

climg_image *step_view(step *s, const climg_image *parent, climg_rect rect)
{
    step_image *slot = next_slot(s, MADE_EACH_TIME, s->desc);
    note(s, climg_image_roi(parent, rect, &slot->image));
    return slot->image;
}

#ifdef CLIMG_HAVE_IO
/* A second image is read as the input was. Masks, maps and tables are no colours, and stay so. */
static climg_load_params load_params(const step *s, const char *name)
{
    const pipeline *p = s->pipeline;
    climg_load_params params = CLIMG_INIT(climg_load_params);
    if (strcmp(name, "with") != 0)
        return params;
    params.indexed = p->load.indexed && s->desc.layout == CLIMG_GRAY;
    params.srgb = p->load.srgb;
    if (!s->type->shows_with || p->holds_data || params.srgb || takes_bare_samples(p->output))
        return params;
    const climg_metadata *own = p->metadata;
    if (own && (own->icc || own->gamma > 0 || own->chromaticities[0] > 0))
        params.colors_of = own;
    else
        params.srgb = true;
    return params;
}

/* A batch's next input may have another profile, and its next output another format. */
static image_origin origin_of(const climg_load_params *params)
{
    if (params->indexed)
        return LOADED_AS_INDEXES;
    if (params->colors_of)
        return MADE_EACH_TIME;
    return params->srgb ? LOADED_AS_SRGB : LOADED;
}

const climg_image *step_file(step *s, const char *name, climg_layout layout, climg_type type)
{
    const char *path = setting(&s->settings, name)->text;
    climg_metadata metadata = CLIMG_INIT(climg_metadata);
    climg_load_params params = load_params(s, name);
    params.layout = layout;
    params.type = type;
    params.metadata = &metadata;
    step_image *slot =
        next_slot(s, origin_of(&params), (climg_desc){ .layout = layout, .type = type });
    if (!slot->image)
        note(s, climg_load(s->pipeline->context, path, &params, &slot->image));
    if (s->state == SUCCEEDED)
        s->state = review_unread(path, &metadata, s->pipeline->output, false);
    climg_metadata_release(&metadata);
    return slot->image;
}
#else
const climg_image *step_file(step *s, const char *name, climg_layout layout, climg_type type)
{
    (void)layout, (void)type;
    step_refuse(s, "cannot read %s in a build without libclimg-io",
                setting(&s->settings, name)->text);
    return NULL;
}
#endif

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

const climg_image *step_operand(step *s)
{
    return step_has(s, "with") ? step_file_like_src(s, "with")
                               : step_constant(s, s->desc, step_samples(s, "value"));
}

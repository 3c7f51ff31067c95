/* The files that steps name, such as with=other.png. */
#include "step_file.h"

#include "catalog/op.h"
#include "files.h"
#include "input.h"

#include <string.h>

/* A second image is read as the input was. Masks, maps and tables are no colours, and stay so. */
static climg_load_params load_params(const step *s, const char *name)
{
    const pipeline *p = s->pipeline;
    climg_load_params params = CLIMG_INIT(climg_load_params);
    if (strcmp(name, "with") != 0)
        return params;
    params.indexed = p->load.indexed && s->desc.layout == CLIMG_GRAY;
    params.srgb = p->load.srgb;
    if (!s->op->shows_with || p->holds_data || params.srgb || takes_bare_samples(p->output))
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

const climg_image *load_step_file(step *s, const char *name, climg_layout layout, climg_type type)
{
    const char *path = setting(&s->settings, name)->text;
    climg_metadata metadata = CLIMG_INIT(climg_metadata);
    climg_load_params params = load_params(s, name);
    params.layout = layout;
    params.type = type;
    params.metadata = &metadata;
    step_image *slot =
        step_slot(s, origin_of(&params), (climg_desc){ .layout = layout, .type = type });
    if (!slot->image && s->state == SUCCEEDED)
        s->state = checked(climg_load(s->pipeline->context, path, &params, &slot->image));
    if (s->state == SUCCEEDED)
        s->state = review_unread(path, &metadata, s->pipeline->output, false);
    climg_metadata_release(&metadata);
    return slot->image;
}

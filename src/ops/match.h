/* The parts of template matching. Its kernels read images of whole levels, which match_levels.c
   prepares. Small templates take direct sums, in match.c, and others match_spectra.c. */
#ifndef CLIMG_OPS_MATCH_H
#define CLIMG_OPS_MATCH_H

#include "ops/checks.h"

/* The twin of cl/ops/match/window.cl. */
typedef struct window_params {
    cl_int width, height;
    cl_float inverse_area, scale;
} window_params;

static inline window_params window_of(climg_desc templ)
{
    return (window_params){ templ.width, templ.height,
                            (cl_float)(1.0 / (templ.width * templ.height)), 1 };
}

static inline int64_t samples_of_item(climg_desc desc)
{
    return (int64_t)desc.width * desc.height * layout_of(desc.layout)->channels;
}

/* One file serves both skeletons. */
#define TEAM_WALKER(walker)                                                                        \
    .kind = STAGE_TERMINAL, .gpu = { .file = (walker), .needs_plain = true },                      \
    .cpu = { .file = (walker), .needs_plain = true }

/* Lays out the launch of a TEAM_WALKER, as cl/ops/match/team.cl describes it. */
static inline node_spec with_teams(node_spec spec, int jobs)
{
    const climg_context *context = spec.inputs[0]->context;
    const int members = context->skeleton == CLIMG_SKELETON_GPU ? 256 : 1;
    spec.shape = shape_within((climg_work_shape){ 1, 1, members, 1 }, context->limits.group_size);
    spec.walk_width = jobs * spec.shape.group_width;
    spec.walk_height = 1;
    return spec;
}

/* Whether a work-item of the CPU skeleton may take a large tile. */
climg_status has_room(climg_context *context, bool *out);

/* *levels becomes the image, or else `spare`, a temporary that the caller then discards. It has
   memory, and integers of at most `bits` bits, or 16. */
climg_status match_levels(const climg_image *image, int bits, climg_image *spare,
                          const climg_image **levels);

climg_status match_by_spectra(const climg_image *src, const climg_image *templ, climg_image *dst);

#endif

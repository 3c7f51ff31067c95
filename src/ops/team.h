/* The host's side of cl/skeletons/team.cl. */
#ifndef CLIMG_OPS_TEAM_H
#define CLIMG_OPS_TEAM_H

#include "fuse/apply.h"

#define TEAM_STAGE(stage_name, params_file, walker)                                                \
    .name = (stage_name), .kind = STAGE_TERMINAL, .file = (params_file),                           \
    .gpu = { .file = (walker) }, .cpu = { .file = (walker) }, .shape = SHAPE_REDUCE

/* Gives each of `jobs` jobs, in each item, a team. */
static inline climg_status apply_in_teams(climg_image *dst, node_spec spec, int jobs)
{
    const climg_context *context = dst->context;
    spec.shape = context->skeleton == CLIMG_SKELETON_GPU
                     ? shape_within((climg_work_shape){ 4, 1, 256, 1 }, context->limits.group_size)
                     : (climg_work_shape){ 64, 1, 1, 1 };
    spec.walk_width = 1;
    spec.walk_height = jobs;
    return fuse_apply(dst, &spec);
}

#endif

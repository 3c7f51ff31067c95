#include "fuse/explain.h"

static const char *verb_of(const step *self, const node *of)
{
    if (self->stage)
        return self->stage->name;
    if (self->role == STEP_PIXEL)
        return of->kind == NODE_STORED ? "spread" : "spread scratch";
    return of->kind == NODE_CONSTANT ? "constant"
           : of->kind == NODE_STORED ? "load"
                                     : "load scratch";
}

static void write_plan(const kernel_job *job, climg_skeleton skeleton, climg_work_shape shape,
                       text *out)
{
    text_printf(out, "kernel on the %s skeleton: %dx%d %s for each work-item, in groups of %dx%d\n",
                skeleton == CLIMG_SKELETON_GPU ? "gpu" : "cpu", shape.span, job->rows,
                job->recipe.is_flat ? "samples" : "pixels", shape.group_width, shape.group_height);
    for (int i = 0; i < job->recipe.step_count; i++) {
        const step *self = &job->recipe.steps[i];
        const node *of = job->uses[i].node;
        text_printf(out, "  %%%d = %s", i, verb_of(self, of));
        for (int k = 0; k < self->input_count; k++)
            text_printf(out, " %%%d", self->inputs[k]);
        text_printf(out, ": %s\n", desc_name(of->desc).chars);
    }
    text_printf(out, "  store %%%d%s: %s\n", job->recipe.result,
                job->dst.planes[0].storage ? "" : " in scratch", desc_name(job->dst.desc).chars);
}

climg_status explain_job(const fuser *self, const kernel_job *job, climg_work_shape shape)
{
    recipe launched = job->recipe;
    launched.shape = shape;
    text plan = { 0 }, source = { 0 };
    write_plan(job, self->context->skeleton, shape, &plan);
    climg_status status = text_status(&plan);
    if (status == CLIMG_OK)
        status = glue_write(&launched, self->kernels.target, &source);
    if (status == CLIMG_OK)
        self->context->explain(self->context->explain_user, plan.chars, source.chars);
    text_free(&plan);
    text_free(&source);
    return status;
}

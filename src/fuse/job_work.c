#include "fuse/job_work.h"

/* For a walker that does not say: as many source pixels as a linear warp takes. */
enum { USUAL_WALKER_COST = 4 };

static double cost_of(const node *self, int usual)
{
    const double told = self->spec.cost > 0 ? self->spec.cost : self->spec.taps;
    return told > 0 ? told : usual;
}

double job_work(const kernel_job *job)
{
    const recipe *plan = &job->recipe;
    double result_steps = 1, source_steps = 0; /* the store is one */
    int channels = 1;
    for (int i = 0; i < plan->step_count; i++) {
        const node *of = job->uses[i].node;
        const step *self = &plan->steps[i];
        const double cost = self->role == STEP_POINTWISE ? cost_of(of, 1) : 1;
        *(self->block == RESULT_BLOCK ? &result_steps : &source_steps) += cost;
        if (layout_of(of->desc.layout)->channels > channels)
            channels = layout_of(of->desc.layout)->channels;
    }

    climg_desc area = job->dst.desc;
    if (plan->walker >= 0) {
        const node *walker = job->uses[plan->walker].node;
        source_steps *= cost_of(walker, USUAL_WALKER_COST);
        if (walker->spec.stage->kind == STAGE_TERMINAL)
            area = walker->inputs[0].desc;
    }
    return (result_steps + source_steps) * channels * area.width * area.height *
           job->dst.desc.count;
}

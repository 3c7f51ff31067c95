#include "fuse/recipe.h"

#include "fuse/job_shape.h"

#include <string.h>

/* Recipes are compared and hashed as bytes. */
_Static_assert(sizeof(step) == sizeof(stage *) + sizeof(int) * MAX_STAGE_OPTIONS + 16, "padding");
_Static_assert(offsetof(recipe, steps) == sizeof(climg_work_shape) + 16, "padding");

static pixel_form form_of(climg_layout layout)
{
    return layout == CLIMG_NV12            ? FORM_NV12
           : layout == CLIMG_I420          ? FORM_I420
           : layout == CLIMG_YUYV          ? FORM_YUYV
           : layout_of(layout)->planes > 1 ? FORM_PLANAR
                                           : FORM_PLAIN;
}

static step_format value_format(climg_desc desc)
{
    return (step_format){ .type = (uint8_t)desc.type,
                          .channels = (uint8_t)layout_of(desc.layout)->channels };
}

/* pixels is NULL for scratch memory. */
static step_format stored_format(climg_desc desc, const view *pixels)
{
    step_format format = value_format(desc);
    format.form = (uint8_t)form_of(desc.layout);
    format.planes = (uint8_t)layout_of(desc.layout)->planes;
    format.buffers = 1;
    for (int p = 1; pixels && p < format.planes; p++)
        if (pixels->planes[p].buffer != pixels->planes[0].buffer)
            format.buffers = format.planes;
    return format;
}

static int add_step(kernel_job *job, const step *new_step, const step_use *use)
{
    const int index = job->recipe.step_count++;
    job->recipe.steps[index] = *new_step;
    job->uses[index] = *use;
    return index;
}

static int find_step(const kernel_job *job, const step_use *use, int block)
{
    for (int i = 0; i < job->recipe.step_count; i++) {
        const step_use *other = &job->uses[i];
        if (other->node == use->node && job->recipe.steps[i].block == block && other->x == use->x &&
            other->y == use->y && other->item == use->item && other->spreads == use->spreads)
            return i;
    }
    return -1;
}

/* A pointwise stage reads its input where it writes; a walker's input has coordinates of its own.
 */
static step_use use_of_input(const step_use *consumer, const operand *input, bool is_walked)
{
    const node *reader = consumer->node;
    const bool spreads = input->desc.count < reader->desc.count;
    step_use use = { input->node,
                     input->x,
                     input->y,
                     input->item + (spreads ? 0 : consumer->item),
                     spreads || consumer->spreads,
                     is_walked ? input->desc : consumer->area };
    if (!is_walked) {
        use.x += consumer->x - reader->spec.left;
        use.y += consumer->y - reader->spec.top;
    }
    return use;
}

static int collect(kernel_job *job, const step_use *use, int block);

/* The recursion is no deeper than MAX_FUSED_STEPS. */
static int collect_stage(kernel_job *job, const step_use *use,
                         int block) // NOLINT(misc-no-recursion)
{
    const node *self = use->node;
    const bool walks = node_is_walker(self) && !self->plan.is_margin;
    step new_step = { .stage = self->plan.is_margin ? self->spec.stage->margin : self->spec.stage,
                      .params_size = (uint16_t)self->spec.params_size,
                      .format = value_format(self->desc),
                      .role = walks ? STEP_WALKER : STEP_POINTWISE,
                      .block = (uint8_t)block,
                      .has_table = self->spec.table.size > 0,
                      .input_count = (uint8_t)self->input_count };
    memcpy(new_step.options, self->spec.options, sizeof new_step.options);
    if (new_step.stage->kind != STAGE_SAMPLE || new_step.stage->treats_alpha_apart)
        new_step.format.has_alpha = layout_of(self->desc.layout)->has_alpha;

    for (int i = 0; i < self->input_count; i++) {
        const step_use input = use_of_input(use, &self->inputs[i], walks);
        new_step.inputs[i] = (uint8_t)collect(job, &input, walks ? 1 + i : block);
    }
    if (new_step.stage == &stage_copy)
        return new_step.inputs[0];
    if (walks)
        job->recipe.walker = job->recipe.step_count;
    return add_step(job, &new_step, use);
}

static int collect(kernel_job *job, const step_use *use, int block) // NOLINT(misc-no-recursion)
{
    const int known = find_step(job, use, block);
    if (known >= 0)
        return known;
    const bool is_loaded = plan_is_loaded(use->node);
    if (!is_loaded && use->node->kind == NODE_STAGE)
        return collect_stage(job, use, block);

    step leaf = { .role = is_loaded ? STEP_LOAD : STEP_CONSTANT, .block = (uint8_t)block };
    const node *source = use->node;
    const view *pixels = source->kind == NODE_STORED ? &source->pixels : NULL;
    leaf.format = is_loaded ? stored_format(source->desc, pixels) : value_format(source->desc);
    leaf.format.period = !is_loaded;
    return add_step(job, &leaf, use);
}

static bool can_flatten(const recipe *self)
{
    for (int i = 0; i < self->step_count; i++) {
        const step *s = &self->steps[i];
        if (s->role == STEP_CONSTANT)
            continue;
        if (s->format.channels != self->dst.channels || s->format.form != FORM_PLAIN)
            return false;
        if (s->stage &&
            (s->stage->kind != STAGE_SAMPLE || s->stage->is_positional || s->format.has_alpha))
            return false;
    }
    return self->dst.form == FORM_PLAIN;
}

/* Rows of samples need no shuffling by channel, and one kernel serves every channel count. */
static void flatten(recipe *self)
{
    self->is_flat = true;
    self->dst.channels = 1;
    for (int i = 0; i < self->step_count; i++) {
        step_format *format = &self->steps[i].format;
        if (self->steps[i].role == STEP_CONSTANT)
            format->period = format->channels;
        format->channels = 1;
    }
}

void job_init(kernel_job *job, const climg_context *context, const shape_table *shapes, node *root,
              const view *dst)
{
    memset(&job->recipe, 0, offsetof(recipe, steps));
    job->root = root;
    job->dst = *dst;
    job->recipe.dst = stored_format(dst->desc, dst);
    job->recipe.walker = -1;
    const step_use whole = { .node = root, .item = root->first_live, .area = root->desc };
    job->recipe.result = (int16_t)collect_stage(job, &whole, RESULT_BLOCK);
    if (can_flatten(&job->recipe))
        flatten(&job->recipe);
    job_choose_shape(job, context, shapes);
}

view job_loaded_view(const kernel_job *job, int index)
{
    const step_use *use = &job->uses[index];
    const node *source = use->node;
    const view whole = source->kind == NODE_STORED
                           ? source->pixels
                           : view_padded(source->desc, source->plan.scratch, source->plan.row_unit);
    const layout_info *layout = layout_of(whole.desc.layout);
    const int odd_x = (1 << layout->shift_x) - 1, odd_y = (1 << layout->shift_y) - 1;
    climg_rect rect = { use->x & ~odd_x, use->y & ~odd_y, 0, 0 };
    rect.width = ((use->x + use->area.width + odd_x) & ~odd_x) - rect.x;
    rect.height = ((use->y + use->area.height + odd_y) & ~odd_y) - rect.y;
    return view_part(&whole, rect, use->item, use->spreads ? 1 : job->dst.desc.count);
}

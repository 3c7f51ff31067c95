#include "fuse/job_shape.h"

/* Lanes stay coalesced while none takes more than a word of this size from any image. */
enum { WIDEST_WORD = 16 };

static int sample_bytes(step_format format)
{
    return type_of((climg_type)format.type)->size;
}

/* What a pixel counts for against a word. Three interleaved channels move as three words, which
   must be narrow ones: otherwise lanes lie so far apart that none fills a memory sector. */
static int word_bytes(step_format format)
{
    const int together = format.form != FORM_PLAIN ? 1 : format.channels == 3 ? 2 : format.channels;
    return sample_bytes(format) * together;
}

static int span_within_a_word(int span, int pixel_bytes)
{
    while (span * pixel_bytes > WIDEST_WORD)
        span /= 2;
    return span;
}

static int coalesced_span(const recipe *plan, shape_class family, int span)
{
    span = span_within_a_word(span, word_bytes(plan->dst));
    for (int i = 0; i < plan->step_count; i++) {
        const step *s = &plan->steps[i];
        if (s->role == STEP_LOAD && s->block == RESULT_BLOCK)
            span = span_within_a_word(span, word_bytes(s->format));
        /* A walker's source only halves the span: some walkers need several pixels at once. */
        else if (s->role == STEP_LOAD && family == SHAPE_POINTWISE && word_bytes(s->format) > 1)
            span = span_within_a_word(span, 2);
        /* These load pixel by pixel, and the cache serves lanes that lie close together faster. */
        const bool is_sampled = s->role == STEP_WALKER || (s->role == STEP_LOAD && s->block == 1);
        if (is_sampled && (family == SHAPE_RESIZE || family == SHAPE_WARP))
            span = span_within_a_word(span, sample_bytes(s->format) * s->format.channels);
    }
    return span;
}

static int rows_to_fill(int64_t items, climg_desc dst, climg_work_shape shape)
{
    const int64_t spans = (int64_t)dst.width * dst.height * dst.count / shape.span;
    const int64_t rows = spans / (items + 1);
    return rows < 1 ? 1 : rows < shape.rows ? (int)rows : shape.rows;
}

void job_choose_shape(kernel_job *job, const climg_context *context, const shape_table *shapes)
{
    recipe *plan = &job->recipe;
    const node_spec *walker = plan->walker < 0 ? NULL : &job->uses[plan->walker].node->spec;
    const shape_class family = walker ? walker->stage->shape : SHAPE_POINTWISE;
    const bool on_gpu = context->skeleton == CLIMG_SKELETON_GPU;

    plan->shape = shapes->of[family];
    if (on_gpu)
        plan->shape.span = coalesced_span(plan, family, plan->shape.span);
    if (walker)
        plan->shape = shape_overridden(plan->shape, walker->shape);
    job->rows = walker && walker->tile_rows ? walker->tile_rows : plan->shape.rows;
    if (on_gpu && walker && walker->items_to_fill) {
        /* Rows that share no source row gain little from sharing a work-item. */
        const node *walking = job->uses[plan->walker].node;
        if (walking->inputs[0].desc.height > walking->desc.height && plan->shape.rows > 1)
            plan->shape.rows /= 2;
        const int64_t items =
            (int64_t)context->limits.lanes * walker->items_to_fill / MULTIPROCESSOR_LANES;
        job->rows = rows_to_fill(items, job->dst.desc, plan->shape);
        plan->shape.rows = 0;
    }
}

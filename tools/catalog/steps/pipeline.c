#include "pipeline.h"

#include "catalog/op.h"
#include "nearest.h"

#include <stdlib.h>
#include <string.h>

outcome step_find(const char *name, const operation **out)
{
    nearest search = { .word = name };
    for (int i = 0; (*out = catalog_at(i)); i++) {
        if (!(*out)->summary)
            continue;
        if (strcmp((*out)->name, name) == 0)
            return SUCCEEDED;
        nearest_consider(&search, (*out)->name);
    }
    misuse("unknown step '%s'", name);
    nearest_suggest(&search);
    problem_append("; 'climg help' lists the steps");
    return MISUSED;
}

static outcome parse_options(step *s, char *const *words, int count)
{
    for (int i = 0; i < count; i++) {
        const option *spec = NULL;
        TRY(settings_find(&s->settings, words[i], &spec));
        TRY(settings_assign(&s->settings, spec, strchr(words[i], '=') + 1));
    }
    TRY(settings_complete(&s->settings));
    if (s->op->check)
        s->op->check(s);
    return s->state;
}

/* Takes the options that start at words[*next]. */
static outcome add_step(pipeline *p, const operation *op, char *const *words, int count, int *next)
{
    const int first = *next;
    while (*next < count && strchr(words[*next], '='))
        ++*next;

    step *s = &p->steps[p->count++];
    s->op = op;
    s->settings.options = op->options;
    const outcome result = problem_about(op->name, parse_options(s, words + first, *next - first));
    if (result == MISUSED)
        problem_append("; see 'climg help %s'", op->name);
    return result;
}

outcome pipeline_parse(pipeline *out, const operation *source, char *const *words, int count)
{
    *out = (pipeline){ .steps = calloc((size_t)count + 1, sizeof(step)), .results = stdout };
    if (!out->steps)
        return failure("out of memory");

    int next = 0;
    if (source)
        TRY(add_step(out, source, words, count, &next));
    else if (count > 0 && strchr(words[0], '='))
        return misuse("the option '%s' has no step before it", words[0]);

    while (next < count) {
        const operation *op = NULL;
        TRY(step_find(words[next++], &op));
        TRY(add_step(out, op, words, count, &next));
    }
    return SUCCEEDED;
}

/* A siting that was stated takes the place of an option's preset. */
static void adopt_siting(step *s, climg_siting stated)
{
    for (int i = 0; stated && i < option_count(s->op->options); i++) {
        option_value *value = &s->settings.values[i];
        if (s->op->options[i].choices == siting_choices && !value->given && value->numbers)
            value->numbers[0] = stated;
    }
}

/* A frame keeps the siting that the step which made it was given. */
static void pass_on_siting(pipeline *p, const step *s)
{
    for (int i = 0; i < option_count(s->op->options); i++)
        if (s->op->options[i].choices == siting_choices && s->settings.values[i].given &&
            layout_is_video(climg_image_desc(s->result).layout)) {
            p->tags.siting = (climg_siting)s->settings.values[i].numbers[0];
            p->knows_siting = true;
        }
}

static outcome run_step(pipeline *p, step *s, const climg_image *src)
{
    s->pipeline = p;
    s->kept = &p->kept;
    s->tags = &p->tags;
    adopt_siting(s, p->knows_siting ? p->tags.siting : CLIMG_SITING_DEFAULT);
    s->src = s->result = src;
    s->desc = climg_image_desc(src);
    s->images_used = 0;
    s->state = SUCCEEDED;
    const climg_status status = s->op->step ? s->op->step(s) : step_call(s);
    TRY(s->state != SUCCEEDED ? s->state : checked(status));
    p->holds_data |= s->op->makes_data;
    return flushed(p->results);
}

static outcome unpack(pipeline *p, const climg_image **image)
{
    climg_desc gray = climg_image_desc(*image);
    gray.layout = CLIMG_GRAY;
    climg_image_release(p->unpacked);
    TRY(checked(climg_image_virtual_desc(p->context, gray, &p->unpacked)));
    TRY(checked(climg_convert_color(*image, p->unpacked, NULL)));
    *image = p->unpacked;
    return SUCCEEDED;
}

outcome pipeline_run(pipeline *p, const climg_image *src, const climg_image **result)
{
    *result = src;
    p->holds_data = false;
    p->tags = p->source_tags;
    p->knows_siting = p->source_tags.siting != CLIMG_SITING_DEFAULT;
    if (layout_is_mipi(climg_image_desc(src).layout))
        TRY(unpack(p, result));
    for (step *s = p->steps; s < p->steps + p->count; s++) {
        TRY(problem_about(s->op->name, run_step(p, s, *result)));
        pass_on_siting(p, s);
        *result = s->result;
    }
    return SUCCEEDED;
}

void pipeline_release(pipeline *p)
{
    for (int i = 0; i < p->count; i++) {
        settings_release(&p->steps[i].settings);
        for (int j = 0; j < MAX_STEP_IMAGES; j++)
            climg_image_release(p->steps[i].images[j].image);
    }
    climg_image_release(p->unpacked);
    free(p->steps);
    *p = (pipeline){ 0 };
}

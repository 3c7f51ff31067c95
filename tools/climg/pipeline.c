#include "pipeline.h"

#include "nearest.h"

#include <stdlib.h>
#include <string.h>

outcome step_type_find(const char *name, const step_type **out)
{
    nearest search = { .word = name };
    for (const step_family *const *family = step_families; *family; family++) {
        for (int i = 0; i < (*family)->count; i++) {
            *out = &(*family)->types[i];
            if (strcmp((*out)->name, name) == 0)
                return SUCCEEDED;
            nearest_consider(&search, (*out)->name);
        }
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
    if (s->type->check)
        s->type->check(s);
    return s->state;
}

/* Takes the options that start at words[*next]. */
static outcome add_step(pipeline *p, const step_type *type, char *const *words, int count,
                        int *next)
{
    const int first = *next;
    while (*next < count && strchr(words[*next], '='))
        ++*next;

    step *s = &p->steps[p->count++];
    s->type = type;
    s->settings.options = type->options;
    const outcome result =
        problem_about(type->name, parse_options(s, words + first, *next - first));
    if (result == MISUSED)
        problem_append("; see 'climg help %s'", type->name);
    return result;
}

outcome pipeline_parse(pipeline *out, const step_type *source, char *const *words, int count)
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
        const step_type *type = NULL;
        TRY(step_type_find(words[next++], &type));
        TRY(add_step(out, type, words, count, &next));
    }
    return SUCCEEDED;
}

static outcome run_step(pipeline *p, step *s, const climg_image *src)
{
    s->pipeline = p;
    s->kept = &p->kept;
    s->src = s->result = src;
    s->desc = climg_image_desc(src);
    s->images_used = 0;
    s->state = SUCCEEDED;
    const climg_status status = s->type->run(s);
    TRY(s->state != SUCCEEDED ? s->state : checked(status));
    p->holds_data |= s->type->makes_data;
    return flushed(p->results);
}

outcome pipeline_run(pipeline *p, const climg_image *src, const climg_image **result)
{
    *result = src;
    p->holds_data = false;
    for (step *s = p->steps; s < p->steps + p->count; s++) {
        TRY(problem_about(s->type->name, run_step(p, s, *result)));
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
    free(p->steps);
    *p = (pipeline){ 0 };
}

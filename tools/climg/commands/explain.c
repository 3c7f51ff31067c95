#include "explain.h"

#include <climg/context.h>

#include <stdlib.h>
#include <string.h>

static void print_lines(FILE *out, const char *text)
{
    const size_t length = strlen(text);
    fprintf(out, length && text[length - 1] != '\n' ? "%s\n" : "%s", text);
}

static void note_kernel(void *user, const char *plan, const char *source)
{
    explanation *e = user;
    e->kernels++;
    fprintf(e->out, "---- source of kernel %d ----\n", e->kernels);
    print_lines(e->out, source);
    fprintf(e->plans, "---- plan of kernel %d ----\n", e->kernels);
    print_lines(e->plans, plan);
}

outcome explain_begin(explanation *e, climg_context *context, FILE *out)
{
    *e = (explanation){ .out = out };
    e->plans = open_memstream(&e->plan_text, &e->plan_size);
    if (!e->plans)
        return failure("out of memory");
    e->context = context;
    return checked(climg_context_explain(context, note_kernel, e));
}

outcome explain_end(explanation *e, outcome work)
{
    if (!e->context)
        return work;
    const climg_status stopped = climg_context_explain(e->context, NULL, NULL);
    outcome result = work != SUCCEEDED ? work : checked(stopped);
    if (fclose(e->plans) != 0 && result == SUCCEEDED)
        result = failure("out of memory");
    if (result == SUCCEEDED) {
        fprintf(e->out, "%skernels: %d\n", e->plan_text, e->kernels);
        result = flushed(e->out);
    }
    free(e->plan_text);
    *e = (explanation){ 0 };
    return result;
}

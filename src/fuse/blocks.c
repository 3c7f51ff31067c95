#include "fuse/blocks.h"

#include <stdio.h>

glue_name step_name(int index)
{
    glue_name name;
    (void)snprintf(name.chars, sizeof name.chars, "step%d", index);
    return name;
}

glue_name block_name(int block)
{
    glue_name name;
    (void)snprintf(name.chars, sizeof name.chars, "block%d", block);
    return name;
}

static int last_step(const recipe *plan, int block)
{
    return block == RESULT_BLOCK ? plan->result : plan->steps[plan->walker].inputs[block - 1];
}

step_format block_format(const recipe *plan, int block)
{
    const step_format last = plan->steps[last_step(plan, block)].format;
    return (step_format){ .type = last.type, .channels = last.channels };
}

bool block_is_plain(const recipe *plan, int block)
{
    const step *last = &plan->steps[last_step(plan, block)];
    return last->role == STEP_LOAD && last->format.form == FORM_PLAIN;
}

static bool is_input(const step *self, int block)
{
    return self->block == block && !self->stage;
}

static void write_call(const recipe *plan, int index, text *out)
{
    const step *self = &plan->steps[index];
    const bool by_sample = self->stage->kind == STAGE_SAMPLE;
    const glue_name name = step_name(index);
    const char *n = name.chars;

    text_printf(out, "    %s_t %s[%d]; /* %s */\n    ", n, n, self->format.channels,
                self->stage->name);
    if (by_sample)
        text_printf(out, "UNROLLED (c, %d)\n        %s[c] = ", self->format.channels, n);
    text_printf(out, "%s_stage(", n);
    if (self->params_size > 0)
        text_printf(out, "&f->params->%s, ", n);
    if (self->stage->is_positional)
        text_printf(out, "POSITION_OF(%s, x, y), ", n);
    if (self->has_table)
        text_printf(out, "TABLE_OF(%s), ", n);
    for (int i = 0; i < self->input_count; i++) {
        const bool is_gray = plan->steps[self->inputs[i]].format.channels == 1;
        text_printf(out, "%s%s, ", step_name(self->inputs[i]).chars,
                    !by_sample ? ""
                    : is_gray  ? "[0]"
                               : "[c]");
    }
    text_printf(out, "%s);\n", by_sample ? "c" : n);
}

void block_write(const recipe *plan, int block, text *out)
{
    text_append(out, "#undef EACH_INPUT\n#define EACH_INPUT(apply)");
    for (int i = 0; i < plan->step_count; i++)
        if (is_input(&plan->steps[i], block))
            text_printf(out, " apply(%s)", step_name(i).chars);

    text_append(out, "\nINLINE void SELF(pixel)(const frame *f, int x, int y, ");
    if (block == RESULT_BLOCK)
        text_printf(out, "const gathered_t *%s, ",
                    plan->walker < 0 ? "unused" : step_name(plan->walker).chars);
    text_append(out, "EACH_INPUT(DECLARE_PIXEL) sample_t *out)\n{\n");
    for (int i = 0; i < plan->step_count; i++)
        if (plan->steps[i].block == block && plan->steps[i].role == STEP_POINTWISE)
            write_call(plan, i, out);
    text_printf(out, "    EACH_CHANNEL (c)\n        out[c] = %s[c];\n}\n",
                step_name(last_step(plan, block)).chars);
}

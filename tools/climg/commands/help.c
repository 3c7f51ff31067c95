#include "catalog/steps/pipeline.h"
#include "manual.h"
#include "nearest.h"

static outcome describe(const char *name)
{
    const command *c = command_named(name);
    if (c) {
        manual_command(&terminal_style, c);
        return SUCCEEDED;
    }
    const operation *type = NULL;
    if (step_find(name, &type) == SUCCEEDED) {
        manual_step(&terminal_style, type);
        return SUCCEEDED;
    }
    nearest search = { .word = name };
    for (const command *const *other = commands; *other; other++)
        nearest_consider(&search, (*other)->name);
    if (search.name)
        problem_append(", and 'climg help %s' describes that command", search.name);
    return MISUSED;
}

static outcome help(const invocation *call)
{
    if (setting(&call->flags, "man")->given)
        manual_man_page();
    else if (call->count == 0)
        manual_overview();
    else
        return describe(call->words[0]);
    return SUCCEEDED;
}

const command help_command = {
    .name = "help",
    .arguments = "[STEP | COMMAND]",
    .summary = "list the steps, or describe one",
    .examples = "climg help resize",
    .max_words = 1,
    .run = help,
    .flags = { { "man", "print the source of the man page instead", SWITCH } },
};

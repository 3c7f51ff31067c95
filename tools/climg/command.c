#include "command.h"

#include <string.h>

/* clang-format off */
const command *const commands[] = {
#ifdef CLIMG_HAVE_IO
    &run_command,
    &new_command,
    &batch_command,
   
#endif
#ifdef CLIMG_HAVE_DEMO
    &demo_command,
#endif
    &devices_command,
    &selftest_command,
    &help_command,
    NULL,
};
/* clang-format on */

const command *command_named(const char *name)
{
    const command *const *c = commands;
    while (*c && strcmp((*c)->name, name) != 0)
        c++;
    return *c;
}

static outcome parse_words(const command *c, char **words, int count, invocation *out)
{
    int next = 0;
    while (next < count && strcmp(words[next], "--") != 0) {
        if (words[next][0] == '-' && words[next][1])
            TRY(settings_take_flag(&out->flags, words, count, &next));
        else
            words[out->count++] = words[next++];
    }
    out->separator = out->count;
    while (++next < count)
        words[out->count++] = words[next];

    if (out->count < c->min_words)
        return misuse("too few arguments");
    if (out->count > c->max_words)
        return misuse("unexpected argument '%s'", words[c->max_words]);
    return settings_complete(&out->flags);
}

outcome command_parse(const command *c, char **words, int count, invocation *out)
{
    *out = (invocation){ .flags = { .options = c->flags, .prefix = "--" }, .words = words };
    const outcome result = problem_about(c->name, parse_words(c, words, count, out));
    if (result == MISUSED)
        problem_append("\nusage: climg %s %s", c->name, c->arguments);
    return result;
}

outcome open_context(const invocation *call, climg_context **out)
{
    const char *device = setting(&call->flags, "device")->text;
    return checked(climg_context_create(CLIMG_WITH(climg_context_params, .device = device), out));
}

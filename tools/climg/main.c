#include "command.h"
#include "manual.h"
#include "nearest.h"
#include "notice.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static bool asks_for_help(char **words, int count)
{
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0)
            return true;
    return false;
}

static outcome unknown_command(const char *name)
{
    nearest search = { .word = name };
    nearest_consider(&search, "--version");
    for (const command *const *c = commands; *c; c++)
        nearest_consider(&search, (*c)->name);
    misuse("unknown command '%s'", name);
    nearest_suggest(&search);
    problem_append("; 'climg help' lists the commands of this build");
    return MISUSED;
}

static outcome dispatch(const char *name, char **words, int count)
{
    if (strcmp(name, "--version") == 0) {
        printf("climg %s\n", climg_version());
        return SUCCEEDED;
    }
    const command *c = command_named(name);
    if (!c)
        return unknown_command(name);
    if (asks_for_help(words, count)) {
        manual_command(&terminal_style, c);
        return SUCCEEDED;
    }
    invocation call;
    outcome result = command_parse(c, words, count, &call);
    if (result == SUCCEEDED)
        result = c->run(&call);
    settings_release(&call.flags);
    return result;
}

int main(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then a write error like any other */

    outcome result = SUCCEEDED;
    if (argc < 2)
        result = misuse("no command given; try 'climg help'\nusage: climg COMMAND [ARGUMENT]...");
    else if (asks_for_help(argv + 1, 1))
        manual_overview();
    else
        result = dispatch(argv[1], argv + 2, argc - 2);

    if (result == SUCCEEDED)
        result = flushed(stdout);
    if (result != SUCCEEDED)
        print_problem();
    return (int)result;
}

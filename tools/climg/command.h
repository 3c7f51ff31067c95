/* climg's commands. Each is defined by a file under commands/, and listed in command.c. */
#ifndef CLIMG_CLI_COMMAND_H
#define CLIMG_CLI_COMMAND_H

#include "option.h"

#include <climg/context.h>

/* A command line, with its flags taken out wherever they stood. */
typedef struct invocation {
    settings flags;
    char **words;
    int count;
    int separator; /* how many words came before "--"; all of them if there was none */
} invocation;

typedef struct command {
    const char *name;
    const char *arguments; /* as the usage line shows them */
    const char *summary;
    const char *details;  /* a paragraph for each line; may be NULL */
    const char *examples; /* a command for each line; may be NULL */
    int min_words, max_words;
    outcome (*run)(const invocation *call);
    option flags[MAX_OPTIONS];
    const option *options; /* key=value words of its own, for the help; may be NULL */
} command;

extern const command batch_command;
extern const command demo_command;
extern const command devices_command;
extern const command help_command;
extern const command new_command;
extern const command run_command;
extern const command selftest_command;

/* In the order of the help, and ending with NULL. */
extern const command *const commands[];

/* NULL if there is none of that name. */
const command *command_named(const char *name);

/* Sorts words, in place, into flags and the rest. Release out->flags whatever the outcome. */
outcome command_parse(const command *c, char **words, int count, invocation *out);

/* For a command that has DEVICE_FLAG. */
outcome open_context(const invocation *call, climg_context **out);

#endif

/* What the help says of each option, in any style. */
#include "help.h"

#include <stdio.h>
#include <string.h>

enum { LINE_SIZE = 1024 };

static void append(char line[LINE_SIZE], const char *separator, const char *text)
{
    const size_t used = strlen(line);
    if (*text)
        snprintf(line + used, LINE_SIZE - used, "%s%s", used ? separator : "", text);
}

static void describe_option(const manual_style *style, const option *spec, bool is_flag)
{
    char text[OPTION_TEXT_SIZE];
    char term[LINE_SIZE];
    snprintf(term, sizeof term, "%s%s", is_flag ? "--" : "", spec->name);
    option_shape(spec, text);
    append(term, is_flag ? " " : "=", text);

    char notes[LINE_SIZE] = "";
    option_range(spec, text);
    if (!spec->shape || spec->kind == OPTION_CHOICE)
        append(notes, "; ", text);
    if (spec->need == NEED_THIS)
        append(notes, "; ", "required");
    if (spec->preset) {
        append(notes, "; ", "default");
        append(notes, " ", spec->preset);
    }
    char meaning[2 * LINE_SIZE];
    snprintf(meaning, sizeof meaning, *notes ? "%s (%s)" : "%s%s", spec->help, notes);
    style->item(term, meaning);
}

static void describe_group(const manual_style *style, const option *options, option_need need)
{
    char names[LINE_SIZE] = "";
    for (int i = 0; i < option_count(options); i++)
        if (options[i].need == need)
            append(names, ", ", options[i].name);
    char line[2 * LINE_SIZE];
    snprintf(line, sizeof line, "Give %s one of: %s.", need == NEED_ANY ? "at least" : "exactly",
             names);
    if (*names)
        style->paragraph(line);
}

void describe_options(const manual_style *style, const option *options, bool are_flags)
{
    for (int i = 0; i < option_count(options); i++)
        describe_option(style, &options[i], are_flags);
    describe_group(style, options, NEED_ANY);
    describe_group(style, options, NEED_ONE);
}

/* Collects the values of a table of options. */
#include "nearest.h"
#include "option.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *prefix_of(const settings *set)
{
    return set->prefix ? set->prefix : "";
}

static void append_names(const settings *set, option_need need, bool all)
{
    const char *separator = "";
    for (int i = 0; i < option_count(set->options); i++) {
        if (!all && set->options[i].need != need)
            continue;
        problem_append("%s%s%s", separator, prefix_of(set), set->options[i].name);
        separator = ", ";
    }
}

outcome settings_find(const settings *set, const char *word, const option **out)
{
    char name[OPTION_TEXT_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);

    nearest search = { .word = name };
    for (int i = 0; i < option_count(set->options); i++) {
        *out = &set->options[i];
        if (strcmp(name, (*out)->name) == 0)
            return SUCCEEDED;
        nearest_consider(&search, (*out)->name);
    }
    misuse("unknown option '%s%s'", prefix_of(set), name);
    if (search.name)
        problem_append(" (did you mean '%s%s'?)", prefix_of(set), search.name);
    problem_append("; it takes %s", option_count(set->options) ? "" : "none");
    append_names(set, NEED_NOT, true);
    return MISUSED;
}

outcome settings_assign(settings *set, const option *spec, const char *text)
{
    char name[OPTION_TEXT_SIZE];
    snprintf(name, sizeof name, "%s%s", prefix_of(set), spec->name);

    option_value *value = &set->values[spec - set->options];
    if (value->given)
        return misuse("%s is given twice", name);
    value->given = true;
    return problem_about(name, option_parse(spec, text, value));
}

outcome settings_take_flag(settings *flags, char **words, int count, int *next)
{
    const char *word = words[(*next)++];
    const option *spec = NULL;
    TRY(settings_find(flags, word + strspn(word, "-"), &spec));
    if (word[1] != '-')
        return misuse("'%s' needs two dashes", word);

    const char *text = strchr(word, '=');
    if (text)
        text++;
    else if (spec->kind != OPTION_SWITCH && *next < count && strncmp(words[*next], "--", 2) != 0)
        text = words[(*next)++];
    return settings_assign(flags, spec, text);
}

static outcome check_group(const settings *set, option_need need)
{
    int members = 0;
    int given = 0;
    for (int i = 0; i < option_count(set->options); i++) {
        members += set->options[i].need == need;
        given += set->options[i].need == need && set->values[i].given;
    }
    if (members == 0 || given == 1 || (given > 1 && need == NEED_ANY))
        return SUCCEEDED;
    misuse("it needs %s one of ", need == NEED_ANY ? "at least" : "exactly");
    append_names(set, need, false);
    return MISUSED;
}

outcome settings_complete(settings *set)
{
    for (int i = 0; i < option_count(set->options); i++) {
        const option *spec = &set->options[i];
        if (set->values[i].given)
            continue;
        if (spec->need == NEED_THIS)
            return misuse("it needs %s%s, %s", prefix_of(set), spec->name, spec->help);
        if (spec->preset)
            TRY(option_parse(spec, spec->preset, &set->values[i]));
    }
    TRY(check_group(set, NEED_ANY));
    return check_group(set, NEED_ONE);
}

void settings_release(settings *set)
{
    for (int i = 0; i < MAX_OPTIONS; i++)
        free(set->values[i].numbers);
}

const option_value *setting(const settings *set, const char *name)
{
    for (int i = 0; i < option_count(set->options); i++)
        if (strcmp(set->options[i].name, name) == 0)
            return &set->values[i];
    fprintf(stderr, "internal error: '%s' is not in the table of options\n", name);
    abort();
}

double setting_number(const settings *set, const char *name)
{
    const option_value *value = setting(set, name);
    return value->count ? value->numbers[0] : 0;
}

int setting_int(const settings *set, const char *name)
{
    return (int)setting_number(set, name);
}

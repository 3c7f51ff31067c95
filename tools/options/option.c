/* Reads and describes the value of one option. */
#include "option.h"

#include "nearest.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

int option_count(const option *options)
{
    int count = 0;
    while (count < MAX_OPTIONS && options[count].name)
        count++;
    return count;
}

static void list_choices(const option *spec, const char *separator, char text[OPTION_TEXT_SIZE])
{
    for (const choice *c = spec->choices; c->name; c++) {
        const size_t used = strlen(text);
        snprintf(text + used, OPTION_TEXT_SIZE - used, "%s%s", used ? separator : "", c->name);
    }
}

void option_shape(const option *spec, char text[OPTION_TEXT_SIZE])
{
    text[0] = '\0';
    if (spec->shape) {
        snprintf(text, OPTION_TEXT_SIZE, "%s", spec->shape);
    } else if (spec->kind == OPTION_NUMBERS) {
        snprintf(text, OPTION_TEXT_SIZE, spec->max_count > 1 ? "%c,..." : "%c",
                 spec->whole ? 'N' : 'X');
    } else if (spec->kind == OPTION_CHOICE) {
        list_choices(spec, "|", text);
    }
}

void option_range(const option *spec, char text[OPTION_TEXT_SIZE])
{
    text[0] = '\0';
    if (spec->kind == OPTION_CHOICE && spec->shape)
        list_choices(spec, ", ", text);
    if (spec->kind != OPTION_NUMBERS || spec->min <= -FLT_MAX)
        return;
    const char *parity = spec->odd ? "odd, " : "";
    const char *above = spec->nonzero && spec->min == 0 ? "above " : "";
    if (spec->max < FLT_MAX)
        snprintf(text, OPTION_TEXT_SIZE, "%s%s%.15g to %.15g", parity, above, spec->min, spec->max);
    else
        snprintf(text, OPTION_TEXT_SIZE, *above ? "%sabove %.15g" : "%s%.15g or more", parity,
                 spec->min);
}

/* climg never calls setlocale, and parses before it loads any OpenCL driver that might, so strtod
   wants a decimal point whatever the user's language. */
static outcome parse_number(const option *spec, const char *text, int length, double *out)
{
    char *end = NULL;
    *out = strtod(text, &end);
    const bool is_decimal = strspn(text, "0123456789+-.eE") == (size_t)length;
    if (length == 0 || !is_decimal || end != text + length)
        return misuse("'%.*s' is not a number%s%s", length, text, spec->word ? " or " : "",
                      spec->word ? spec->word : "");
    if (*out < spec->min || *out > spec->max) {
        char range[OPTION_TEXT_SIZE];
        option_range(spec, range);
        return misuse("%.*s is out of range (%s)", length, text,
                      *range ? range : "what a 32-bit float holds");
    }
    if (spec->whole && *out != floor(*out))
        return misuse("%.*s is not a whole number", length, text);
    if (spec->odd && fmod(*out, 2) == 0)
        return misuse("%.*s is not an odd number", length, text);
    if (spec->nonzero && (float)*out == 0)
        return misuse("it cannot be zero");
    return SUCCEEDED;
}

static outcome check_count(const option *spec, int count)
{
    if (spec->group && count % spec->group != 0)
        return misuse("it takes numbers in groups of %d, and got %d", spec->group, count);
    if (count >= spec->min_count && count <= spec->max_count)
        return SUCCEEDED;
    if (spec->max_count == 1)
        return misuse("it takes one number, and got a list; write a fraction with a point");
    if (spec->min_count == spec->max_count)
        return misuse("it takes %d numbers, and got %d", spec->min_count, count);
    return misuse("it takes %d to %d numbers, and got %d", spec->min_count, spec->max_count, count);
}

static outcome reserve_numbers(option_value *value, int count)
{
    value->numbers = calloc((size_t)count, sizeof *value->numbers);
    value->count = value->numbers ? count : 0;
    return value->numbers ? SUCCEEDED : failure("out of memory");
}

static outcome parse_numbers(const option *spec, const char *text, option_value *value)
{
    int count = 1;
    for (const char *c = text; *c; c++)
        count += *c == ',';
    TRY(check_count(spec, count));
    TRY(reserve_numbers(value, count));
    for (int i = 0; i < value->count; i++) {
        const int length = (int)strcspn(text, ",");
        TRY(parse_number(spec, text, length, &value->numbers[i]));
        text += length + 1;
    }
    return SUCCEEDED;
}

static const choice *find_choice(const choice *list, const char *name)
{
    for (const choice *c = list; c && c->name; c++)
        if (strcmp(c->name, name) == 0)
            return c;
    return NULL;
}

static outcome parse_choice(const option *spec, const char *text, option_value *value)
{
    const choice *found = find_choice(spec->choices, text);
    found = found ? found : find_choice(spec->aliases, text);
    if (found) {
        TRY(reserve_numbers(value, 1));
        if (value->numbers)
            value->numbers[0] = found->value;
        return SUCCEEDED;
    }
    nearest search = { .word = text };
    for (const choice *c = spec->choices; c->name; c++)
        if (!spec->look_alike || strcasecmp(c->name, text) == 0)
            nearest_consider(&search, c->name);
    misuse("'%s' is unknown", text);
    nearest_suggest(&search);
    for (const choice *c = spec->choices; c->name; c++)
        problem_append("%s%s", c == spec->choices ? "; choose from " : ", ", c->name);
    return MISUSED;
}

outcome option_parse(const option *spec, const char *text, option_value *value)
{
    value->text = text;
    if (spec->kind == OPTION_SWITCH)
        return text ? misuse("it takes no value") : SUCCEEDED;
    if (!text || !*text)
        return misuse("it needs a value");
    if (spec->word && strcmp(text, spec->word) == 0)
        return SUCCEEDED;
    if (spec->kind == OPTION_NUMBERS)
        return parse_numbers(spec, text, value);
    return spec->kind == OPTION_CHOICE ? parse_choice(spec, text, value) : SUCCEEDED;
}

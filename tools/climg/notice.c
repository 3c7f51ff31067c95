#include "notice.h"

#include "commands/progress.h"

#include <ctype.h>
#include <stdarg.h>

static void print_line(const char *text)
{
    char line[PROBLEM_SIZE];
    snprintf(line, sizeof line, "%s", text);
    for (char *c = line; *c; c++)
        if (iscntrl((unsigned char)*c) && *c != '\n' && *c != '\t')
            *c = '?';
    fprintf(stderr, "climg: %s\n", line);
}

void print_problem(void)
{
    print_line(last_problem());
}

void print_notice(const char *format, ...)
{
    char text[PROBLEM_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    progress_erase();
    print_line(text);
}

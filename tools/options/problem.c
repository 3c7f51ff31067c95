#include "problem.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char problem[PROBLEM_SIZE];

__attribute__((format(printf, 2, 0))) static void write_at(size_t offset, const char *format,
                                                           va_list arguments)
{
    char text[PROBLEM_SIZE];
    vsnprintf(text, sizeof text - offset, format, arguments);
    memcpy(problem + offset, text, strlen(text) + 1);
}

#define WRITE_AT(offset, format)                                                                   \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        write_at(offset, format, arguments);                                                       \
        va_end(arguments);                                                                         \
    } while (0)

outcome failure(const char *format, ...)
{
    WRITE_AT(0, format);
    return FAILED;
}

outcome misuse(const char *format, ...)
{
    WRITE_AT(0, format);
    return MISUSED;
}

void problem_append(const char *format, ...)
{
    WRITE_AT(strlen(problem), format);
}

outcome problem_about(const char *subject, outcome result)
{
    if (result != SUCCEEDED)
        failure("%s: %s", subject, last_problem());
    return result;
}

outcome checked(climg_status status)
{
    if (status == CLIMG_OK)
        return SUCCEEDED;
    /* A message opens with the C function's name, which means nothing on a command line. */
    int name_length = 0;
    (void)sscanf(climg_last_error(), "climg_%*[a-z0-9_]: %n", &name_length);
    return failure("%s", climg_last_error() + name_length);
}

outcome flushed(FILE *stream)
{
    if (fflush(stream) == 0 && !ferror(stream))
        return SUCCEEDED;
    return failure("cannot write to standard %s: %s", stream == stderr ? "error" : "output",
                   strerror(errno));
}

const char *last_problem(void)
{
    return problem;
}

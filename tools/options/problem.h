/* What went wrong. The code that finds a problem records it, and returns the exit status that goes
   with it; whoever gives up on the work prints it. */
#ifndef CLIMG_OPTIONS_PROBLEM_H
#define CLIMG_OPTIONS_PROBLEM_H

#include <climg/types.h>

#include <stdio.h>

CLIMG_BEGIN_DECLS

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof *(array)))

enum { PROBLEM_SIZE = 16384 }; /* room for a kernel's build log */

typedef enum outcome { SUCCEEDED = 0, FAILED = 1, MISUSED = 2 } outcome;

/* Returns from a function that gives an outcome or a climg_status, unless call gives zero. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const __typeof__(call) tried_ = (call);                                                    \
        if (tried_)                                                                                \
            return tried_;                                                                         \
    } while (0)

/* Each replaces this thread's problem. An argument may be last_problem() itself. */
PRINTF_LIKE(1) outcome failure(const char *format, ...);
PRINTF_LIKE(1) outcome misuse(const char *format, ...);

/* Adds to the end of this thread's problem. */
PRINTF_LIKE(1) void problem_append(const char *format, ...);

/* Puts "subject: " before the problem, if result says that there is one. */
outcome problem_about(const char *subject, outcome result);

/* Makes a library failure this thread's problem. */
outcome checked(climg_status status);

/* Flushes standard output or error. Call it straight after printing, while errno has the cause. */
outcome flushed(FILE *stream);

const char *last_problem(void);

CLIMG_END_DECLS

#endif

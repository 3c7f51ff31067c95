/* What climg says on standard error. */
#ifndef CLIMG_CLI_NOTICE_H
#define CLIMG_CLI_NOTICE_H

#include "problem.h"

/* Prints the problem on standard error. Control characters from file names show as '?'. */
void print_problem(void);

/* Prints a line in the same way, about something that stops no work. */
PRINTF_LIKE(1) void print_notice(const char *format, ...);

#endif

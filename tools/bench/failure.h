/* Why the last step failed. A step returns false, and its caller turns the reason into a note. */
#ifndef BENCH_FAILURE_H
#define BENCH_FAILURE_H

#include "problem.h"

#include <stdbool.h>

CLIMG_BEGIN_DECLS

enum { FAILURE_SIZE = 512 };

/* Makes the reason the last problem, and returns false. */
__attribute__((format(printf, 1, 2))) bool fail(const char *format, ...);

/* Whether status is CLIMG_OK. If not, records climg's message. */
bool succeeded(climg_status status);

/* realloc for count items, which ends the program if the host has no memory left. */
void *resize_array(void *array, size_t count, size_t item_bytes);
void *zeroed_array(size_t count, size_t item_bytes);

CLIMG_END_DECLS

#endif

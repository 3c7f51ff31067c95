#include "failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool fail(const char *format, ...)
{
    char reason[FAILURE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    failure("%s", reason);
    return false;
}

bool succeeded(climg_status status)
{
    return status == CLIMG_OK || fail("%s", climg_last_error());
}

void *resize_array(void *array, size_t count, size_t item_bytes)
{
    void *resized = realloc(array, count * item_bytes + 1);
    if (!resized) {
        fprintf(stderr, "climg-bench: no host memory for %zu bytes; try a smaller --size\n",
                count * item_bytes);
        exit(EXIT_FAILURE);
    }
    return resized;
}

void *zeroed_array(size_t count, size_t item_bytes)
{
    return memset(resize_array(NULL, count, item_bytes), 0, count * item_bytes);
}

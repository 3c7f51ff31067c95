#include "catalog/reference/zeroed.h"

#include <stdio.h>
#include <stdlib.h>

void *zeroed(size_t bytes)
{
    void *memory = calloc(bytes + 1, 1);
    if (!memory) {
        fprintf(stderr, "no host memory for %zu bytes\n", bytes);
        exit(EXIT_FAILURE);
    }
    return memory;
}

#pragma once
#include "skeletons/cpu/lib.cl"

/* Adds a line of the source to its columns' sums. */
INLINE void add_line(const frame *f, int x, int y, int width, const int *digits, column_t *columns)
{
    a_t buffer[SPAN * A(CHANNELS)] ALIGNED;
    const A(line_t) line = A(line)(f, x, y, width, buffer);
#if SOURCE_IS_FLOAT
    for (long i = 0; i < width; i++)
        EACH_SOURCE_CHANNEL (c)
            columns[i * A(CHANNELS) + c] += term_of(line[i * A(CHANNELS) + c], digits[c]);
#else
    VECTOR_FOR (long k = 0; k < width * A(CHANNELS); k++)
        columns[k] += term_of(line[k], 0);
#endif
}

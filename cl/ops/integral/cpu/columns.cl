#pragma once
#include "skeletons/cpu/lib.cl"

/* Adds the pixels of a line from `first` up to `end` to their columns' sums. */
INLINE void add_line(A(line_t) line, long first, long end, const int *digits, column_t *columns)
{
#if SOURCE_IS_FLOAT && A(CHANNELS) > 1
    for (long i = first; i < end; i++)
        EACH_SOURCE_CHANNEL (c)
            columns[i * A(CHANNELS) + c] += term_of(line[i * A(CHANNELS) + c], digits[c]);
#else
    VECTOR_FOR (long k = first * A(CHANNELS); k < end * A(CHANNELS); k++)
        columns[k] += term_of(line[k], digits[0]);
#endif
}

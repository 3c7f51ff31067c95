/* Turns each row's count of roots into that of the roots before the row. */
#include "ops/regions/forest.cl"

INLINE int line_length(const frame *f)
{
    return PARAMS->strips;
}

INLINE int2 count_at(const frame *f, const forest *self, int line, int strip)
{
    global const int *counts = counts_of(self, strip) + ROW_COUNTS;
    return (int2)(counts[0], counts[1]);
}

INLINE int2 number_at(const frame *f, const forest *self, int line, int strip, int2 before)
{
    const int2 count = count_at(f, self, line, strip);
    global int *counts = counts_of(self, strip) + ROW_COUNTS;
    counts[0] = before.x + before.y, counts[1] = before.x + before.y + count.x;
    return count;
}

INLINE void end_line(const frame *f, const forest *self, int line, int2 total)
{
    counts_of(self, 0)[TOTAL_COUNT] = total.x + total.y;
}

#include "ops/regions/scan.cl"

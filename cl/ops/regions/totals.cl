/* Turns each row's count of roots into that of the roots before the row. */
#include "ops/regions/forest.cl"

INLINE int line_length(const frame *f)
{
    return PARAMS->height;
}

INLINE int2 count_at(const frame *f, const forest *self, int line, int y)
{
    return (int2)(self->counts[1 + y], 0);
}

INLINE int2 number_at(const frame *f, const forest *self, int line, int y, int2 before)
{
    const int2 count = count_at(f, self, line, y);
    self->counts[1 + y] = before.x;
    return count;
}

INLINE void end_line(const frame *f, const forest *self, int line, int2 total)
{
    self->counts[0] = total.x;
}

#include "ops/regions/scan.cl"

/* A walker for either skeleton, which numbers the things in a line of places. They are of two
   kinds, which are counted apart. Whoever includes this has defined:

       int line_length(f)
       int2 count_at(f, self, line, at)
       int2 number_at(f, self, line, at, int2 before)      returns the same count
       void end_line(f, self, line, int2 total)

   A GPU's group takes one line, and each of its work-items a stretch of that. */

#if IS_GPU_SKELETON

typedef struct {
    int first[GROUP_WIDTH], second[GROUP_WIDTH];
} stretch_counts;
#define SHARED_T stretch_counts

INLINE void walk(const frame *f, local stretch_counts *shared, int x, int line)
{
    DECLARE_FOREST(self);
    const int lane = get_local_id(0), length = line_length(f);
    const int each = (length + GROUP_WIDTH - 1) / GROUP_WIDTH, start = lane * each;
    int2 own = 0, before = 0;
    ROLLED_FOR (int i = 0; i < each; i++)
        if (start + i < length)
            own += count_at(f, &self, line, start + i);
    shared->first[lane] = own.x, shared->second[lane] = own.y;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int other = 0; other < GROUP_WIDTH; other++)
        before += (int2)(shared->first[other], shared->second[other]) & -(int)(other < lane);
    ROLLED_FOR (int i = 0; i < each; i++)
        if (start + i < length)
            before += number_at(f, &self, line, start + i, before);
    if (lane == GROUP_WIDTH - 1)
        end_line(f, &self, line, before);
}

#else

INLINE void walk(const frame *f, int left, int top, int width, int height)
{
    DECLARE_FOREST(self);
    for (int line = top; line < top + height; line++) {
        int2 before = 0;
        for (int at = 0; at < line_length(f); at++)
            before += number_at(f, &self, line, at, before);
        end_line(f, &self, line, before);
    }
}

#endif

/* Shows that a stream's later frames build and allocate nothing. */
#ifndef CLIMG_EXAMPLES_COST_H
#define CLIMG_EXAMPLES_COST_H

#include "check.h"

static inline void print_cost(FILE *out, climg_context *context, int frame, climg_counters *before)
{
    climg_counters now = CLIMG_INIT(climg_counters);
    CHECK(climg_context_counters(context, &now));
    fprintf(out, "frame %d: %d launches, %d builds, %d allocations\n", frame,
            (int)(now.launches - before->launches), (int)(now.builds - before->builds),
            (int)(now.allocations - before->allocations));
    *before = now;
}

#endif

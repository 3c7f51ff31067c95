/* Ways round two faults of llvmpipe, Mesa's CPU driver. Elsewhere they cost nothing. */
#pragma once
#include "lib/base.cl"

#if IS_LLVMPIPE

/* It crashes on an argument that is indexed at run time, so CPU kernels read a copy. */
#define DECLARE_INDEXABLE(name, params)                                                            \
    const kernel_params copy = *(volatile const kernel_params *)&(params), *name = &copy

/* Once a work-item's loops have turned 65,535 times in all, it silently ends each after one turn.
   A last loop finds that out, and src/fuse/llvmpipe.c reports it. */
#define AND_LOOP_WATCH , global int *cut_short
#define WATCH_LOOPS() watch_loops(cut_short)

INLINE void watch_loops(global int *cut_short)
{
    /* Mesa ignores volatile here, and would unroll a loop whose count it knew. */
    int turns = 0;
    while (turns < 2 + *cut_short)
        turns++;
    if (turns < 2)
        *cut_short = 1;
}

#else

#define DECLARE_INDEXABLE(name, params) const kernel_params *name = &(params)
#define AND_LOOP_WATCH
#define WATCH_LOOPS()

#endif

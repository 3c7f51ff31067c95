/* The walker over a team's work(). A job is a row of the area that is walked. */
#pragma once
#include "skeletons/team.cl"

#if IS_GPU_SKELETON
INLINE void walk(const frame *f, team_t team, int unused_x, int job)
{
    work(f, team, job);
}
#else
INLINE void walk(const frame *f, int unused_x, int job, int unused_width, int unused_height)
{
    work(f, 0, job);
}
#endif

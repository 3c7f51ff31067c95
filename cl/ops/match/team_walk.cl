/* Gives each team its job. There are teams to spare if the kernel allowed only a smaller group. */
#include "ops/match/team.cl"

#if IS_GPU_SKELETON
#define SHARED_T team_memory

INLINE void walk(const frame *f, local team_memory *shared, int x, int y)
{
    if ((int)get_group_id(0) < job_count(f))
        do_job(f, shared, get_group_id(0));
}
#else
INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    team_memory own ALIGNED;
    do_job(f, &own, x);
}
#endif

/* For terminals that are a list of jobs, each done by a team: a GPU's group, or one work-item of a
   CPU. The file that includes this defines team_memory and do_job, and then includes team_walk.cl.
 */
#pragma once

#if IS_GPU_SKELETON
#include "skeletons/gpu/group.cl"
#define TEAM_SPACE local
#define TEAM_SIZE GROUP_SIZE
#define MEMBER ((int)LOCAL_INDEX)
#define meet() barrier(CLK_LOCAL_MEM_FENCE)
#else
#include "skeletons/cpu/lib.cl"
#define TEAM_SPACE private
#define TEAM_SIZE 1
#define MEMBER 0
#define meet()
#endif

/* For a terminal with a few small jobs, such as one for each histogram, that has one body for both
   skeletons. A team shares a job: a row of work-items on a GPU, and one alone on a CPU. Every
   member calls

       void work(const frame *f, team_t team, int job)

   which the walker defines before it includes skeletons/team_walk.cl. src/ops/team.h launches it.
 */
#pragma once

#define TEAM_SIZE GROUP_WIDTH
#define MEMBER (IS_GPU_SKELETON ? (int)get_local_id(0) : 0)

#if IS_GPU_SKELETON

/* Members join their numbers in squads, and then each joins the squads'. */
#define SQUAD (TEAM_SIZE < 16 ? TEAM_SIZE : 16)

typedef struct {
    ulong members[TEAM_SIZE], squads[TEAM_SIZE / SQUAD];
} team_room;
#define SHARED_T team_room
typedef local team_room *team_t;

INLINE ulong joined(ulong a, ulong b, bool adds)
{
    return adds ? a + b : max(a, b);
}

INLINE ulong team_join(team_t team, ulong own, bool adds, ulong *before)
{
    team->members[MEMBER] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    ulong all = 0, earlier = 0;
    ROLLED_FOR (int i = MEMBER & -SQUAD; i < MEMBER; i++)
        earlier = joined(earlier, team->members[i], adds);
    if (MEMBER % SQUAD == SQUAD - 1)
        team->squads[MEMBER / SQUAD] = joined(earlier, own, adds);
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED_UP_TO (i, TEAM_SIZE / SQUAD, 16) {
        earlier = i == MEMBER / SQUAD ? joined(earlier, all, adds) : earlier;
        all = joined(all, team->squads[i], adds);
    }
    *before = earlier;
    return all;
}

#else

typedef int team_t;

INLINE ulong team_join(team_t team, ulong own, bool adds, ulong *before)
{
    *before = 0;
    return own;
}

#endif

/* The whole team calls each of these, and all get the answer. */

/* *before becomes the sum over the earlier members alone. */
INLINE ulong team_scan(team_t team, ulong own, ulong *before)
{
    return team_join(team, own, true, before);
}

INLINE ulong team_sum(team_t team, ulong own)
{
    ulong unused;
    return team_join(team, own, true, &unused);
}

INLINE ulong team_max(team_t team, ulong own)
{
    ulong unused;
    return team_join(team, own, false, &unused);
}

/* Stores one channel of dst's first pixel. */
INLINE void store_answer(const frame *f, int channel, sample_t v)
{
#if dst_FORM == FORM_PLAIN
    ((global sample_t *)dst_row(f, 0, 0))[channel] = v;
#else
    EACH_CHANNEL (c)
        if (c == channel)
            *(global sample_t *)dst_row(f, c, 0) = v;
#endif
}

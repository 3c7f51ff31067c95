/* Each member of a team takes a run of the levels of dst's type, in order. */
#pragma once
#include "skeletons/team.cl"

#define LEVELS (WHITE + 1)
#define OWN_LEVELS (LEVELS / TEAM_SIZE)
#define FOR_OWN_LEVELS(level)                                                                      \
    ROLLED_FOR (int level = MEMBER * OWN_LEVELS; level < (MEMBER + 1) * OWN_LEVELS; level++)

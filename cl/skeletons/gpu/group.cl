/* For walkers whose work-items cooperate. */
#pragma once

#define GROUP_SIZE (GROUP_WIDTH * GROUP_HEIGHT)
#define LOCAL_INDEX ((uint)get_local_id(1) * GROUP_WIDTH + (uint)get_local_id(0))

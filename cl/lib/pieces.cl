/* A long launch runs in pieces, each at an offset (src/runtime/launch.c). OpenCL adds that to
   global ids alone, so here group ids get it too, and no walker can tell a piece from the whole. */
#define GROUP_SIDE(axis) ((axis) == 0 ? GROUP_WIDTH : (axis) == 1 ? GROUP_HEIGHT : 1)
#define get_group_id(axis)                                                                         \
    ((uint)get_group_id(axis) + (uint)get_global_offset(axis) / GROUP_SIDE(axis))

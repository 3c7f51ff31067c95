/* A walker's walk() covers SPAN x ROWS pixels from (x, y). One that defines SHARED_T gets that much
   local memory, and is called by every work-item of the group, so it may use barriers. One that
   defines WALKS_IN_WHOLE_ROWS is called by work-items to the right of dst too. */
#include "lib/llvmpipe.cl"

kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, GROUP_HEIGHT, 1))) void
climg_chain(const kernel_params params, EACH_BUFFER(global uchar *) AND_LOOP_WATCH)
{
    DECLARE_INDEXABLE(own, params);
    const frame whole = { own, { EACH_BUFFER() }, get_group_id(2) }, *f = &whole;
    const int x = ((int)get_group_id(0) * GROUP_WIDTH + (int)get_local_id(0)) * SPAN;
    const int y = ((int)get_group_id(1) * GROUP_HEIGHT + (int)get_local_id(1)) * ROWS;

#if defined(SHARED_T)
    local SHARED_T shared;
    walk(f, &shared, x + GEOMETRY.gather_x, y + GEOMETRY.gather_y);
#elif HAS_TERMINAL
    if (x < GEOMETRY.width && y < GEOMETRY.height)
        walk(f, x, y);
#elif HAS_GATHER
    if (y >= GEOMETRY.height)
        return;
    const int start = x - head_pixels(f, y);
#ifndef WALKS_IN_WHOLE_ROWS
    if (start >= GEOMETRY.width)
        return;
#endif
    const int left = start + GEOMETRY.gather_x, top = y + GEOMETRY.gather_y;
    if (HAS_MARGIN && (left + SPAN <= 0 || left >= GEOMETRY.gather_width || top + ROWS <= 0 ||
                       top >= GEOMETRY.gather_height)) {
        const gathered_t unused[SPAN * gathered_CHANNELS] = { 0 };
        ROLLED_FOR (int row = top; row < top + ROWS; row++)
            emit(f, left, row, unused);
    } else {
        walk(f, left, top);
    }
#else
    ROLLED_FOR (int row = y; row < y + ROWS && row < GEOMETRY.height; row++) {
        const int start = x - head_pixels(f, row);
        const gathered_t unused[SPAN] = { 0 };
        if (start > -SPAN && start < GEOMETRY.width)
            finish_span(f, start, row, unused);
    }
#endif
    WATCH_LOOPS();
}

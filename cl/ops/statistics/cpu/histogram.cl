/* A work-item counts whole rows into a layer of its own. */
#pragma once
#include "ops/statistics/cpu/counters.cl"

INLINE void walk(const frame *f, int unused_x, int layer_index, int unused_width, int unused_height)
{
    global uint *layer = (global uint *)dst_row(f, 0, layer_index);
    counters counts ALIGNED;
    counters_start(f, &counts, layer);

    a_t buffer[SPAN * A(CHANNELS)] ALIGNED;
    uchar mask_buffer[SPAN] ALIGNED;
    const int top = layer_index * PARAMS->layer_rows;
    for (int y = top; y < min(top + PARAMS->layer_rows, SOURCE_HEIGHT); y++)
        for (int x = 0; x < SOURCE_WIDTH; x += SPAN) {
            const int width = min(SPAN, SOURCE_WIDTH - x);
            count_line(f, &counts, A(line)(f, x, y, width, buffer),
                       MASK_LINE(x, y, width, mask_buffer), width);
        }
    counters_finish(&counts, layer);
}

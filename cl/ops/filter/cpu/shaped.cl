/* The extreme under any shape, which here is one piece. Each source row goes up through the levels
   in place, and on the way is folded into every result that one of its runs reaches. */
#pragma once
#include "ops/filter/cpu/emit.cl"
#include "ops/filter/cpu/lanes.cl"
#include "ops/filter/runs.cl"

#define LINE_LANES (SPAN * LANES + BLOCK)

INLINE void fold_run(const lane_t *start, const lane_t *end, long count, lane_t *result)
{
    LANE_FOR (long k = 0; k < count; k++) {
        const lane_t whole = EXTREME(start[k], end[k]);
        result[k] = EXTREME(result[k], whole);
    }
}

/* Each block is read before it is written, and reads nothing behind itself. */
INLINE void next_level(lane_t *row, long count, int distance)
{
    const lane_t *further = unrelated(row + distance);
    LANE_FOR (long k = 0; k < IN_BLOCKS(count); k++)
        row[k] = EXTREME(row[k], further[k]);
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    lane_t row[LINE_LANES + LONGEST_RUN * LANES] ALIGNED, results[ROWS][LINE_LANES] ALIGNED;
    global const int *piece = (global const int *)TABLE + 1;
    const int left = x + piece[0], top = y + piece[1], pixels = width + piece[2] - 1;
    const int tall = piece[3], levels = piece[4];
    const long lanes = IN_BLOCKS(width * LANES);
    /* Finished rows make room for new ones, which keeps the cache warm. */
    const int ring_mask = min((int)(~0u >> clz(tall - 1 | 1)), ROWS - 1);

    ROLLED_FOR (int read = 0; read < height + tall - 1; read++) {
        ROLLED_FOR (int done = 0; done < pixels; done += MAX_LINE)
            read_lanes(f, left + done, top + read, min(pixels - done, MAX_LINE),
                       row + done * LANES);
        if (read < height)
            LANE_FOR (long k = 0; k < lanes; k++)
                results[read & ring_mask][k] = FOLD_START;

        global const int *run = piece + PIECE_NUMBERS;
        ROLLED_FOR (int level = 0; level < levels; level++) {
            if (level > 0)
                next_level(row, (pixels + 1 - (1 << level)) * LANES, LANES << level >> 1);
            ROLLED_FOR (int count = *run++; count > 0; count--, run += RUN_NUMBERS)
                if ((uint)(read - run[0]) < (uint)height)
                    fold_run(row + run[1] * LANES, row + run[2] * LANES, lanes,
                             results[read - run[0] & ring_mask]);
        }
        if (read >= tall - 1)
            emit_lanes(f, x, y + read - (tall - 1), width, results[read - (tall - 1) & ring_mask]);
    }
}

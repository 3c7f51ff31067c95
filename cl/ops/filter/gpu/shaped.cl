/* The extreme under any shape. The group stages what one piece of the shape reaches, and takes it
   up through the levels in place. */
#include "ops/filter/rule.cl"
#include "ops/filter/runs.cl"

#define CELLS CHANNELS
#define cell_of(sample) ((uint)to_lane(sample))
#define sample_of from_lane
#include "ops/filter/gpu/staged.cl"

#define OWN_ACROSS (TILE_WIDTH * CHANNELS / CREW_WIDTH)
#define OWN_CELLS (OWN_ACROSS * CELL_ROWS / CREW_HEIGHT)
#define EACH_OWN(k, body) UNROLLED_UP_TO (k, OWN_CELLS, 16, body)
#define CELLS_AT_ONCE 8

INLINE int own_cell(int k, int stride)
{
    return (CREW_Y + k / OWN_ACROSS * CREW_HEIGHT) * stride + CREW_X + k % OWN_ACROSS * CREW_WIDTH;
}

/* A turn reads only cells that no turn before it has written. */
INLINE void next_level(local staged_tile *tile, int count, int distance)
{
    ROLLED_FOR (int done = 0; done < count; done += CELLS_AT_ONCE * GROUP_SIZE) {
        const int first = done + LOCAL_INDEX;
        lane_t joined[CELLS_AT_ONCE] = { 0 };
        UNROLLED (k, CELLS_AT_ONCE)
            if (first + k * GROUP_SIZE < count) {
                local const uint *cell = tile->cells + first + k * GROUP_SIZE;
                const lane_t own = cell[0], further = cell[distance];
                joined[k] = EXTREME(own, further);
            }
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLLED (k, CELLS_AT_ONCE)
            if (first + k * GROUP_SIZE < count)
                tile->cells[first + k * GROUP_SIZE] = joined[k];
    }
}

INLINE void fold_runs(local const staged_tile *tile, global const int *run, int count, int stride,
                      lane_t *so_far)
{
    ROLLED_FOR (int i = 0; i < count; i++, run += RUN_NUMBERS) {
        local const uint *start = tile->cells + run[0] * stride + run[1] * CHANNELS;
        local const uint *end = tile->cells + run[0] * stride + run[2] * CHANNELS;
        EACH_OWN (k) {
            const lane_t first = start[own_cell(k, stride)], last = end[own_cell(k, stride)];
            const lane_t whole = EXTREME(first, last);
            so_far[k] = EXTREME(so_far[k], whole);
        }
    }
}

INLINE void walk(const frame *f, local staged_tile *tile, int x, int y)
{
    const int2 corner = tile_corner(f, x, y);
    lane_t so_far[OWN_CELLS];
    EACH_OWN (k)
        so_far[k] = FOLD_START;

    global const int *next = TABLE;
    const int pieces = *next++;
    ROLLED_FOR (int piece = 0; piece < pieces; piece++) {
        const int2 window = (int2)(next[PIECE_WIDTH], next[PIECE_HEIGHT]);
        const int levels = next[PIECE_LEVELS], stride = staged_stride(window.x);
        stage_tile(f, tile, corner + (int2)(next[PIECE_LEFT], next[PIECE_TOP]), window);
        next += PIECE_NUMBERS;
        ROLLED_FOR (int level = 0; level < levels; level++) {
            barrier(CLK_LOCAL_MEM_FENCE);
            fold_runs(tile, next + 1, *next, stride, so_far);
            next += 1 + *next * RUN_NUMBERS;
            const int distance = CHANNELS << level;
            const int count = stride * (CELL_ROWS + window.y - 1) - distance;
            next_level(tile, count * (level < levels - 1), distance);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    EACH_OWN (k)
        tile->cells[own_cell(k, TILE_WIDTH * CHANNELS)] = so_far[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    emit_staged(f, tile, corner);
}

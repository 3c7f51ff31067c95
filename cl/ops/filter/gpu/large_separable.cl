/* The group folds its tile's rows across, into a ring of lines in local memory. Each work-item then
   folds those down. A tall window takes several turns, and each adds only the lines that are new.
 */
#include "ops/filter/gpu/fold.cl"
#include "skeletons/gpu/tile.cl"

#define TAPS_PER_TURN 16
#define RING_LINES (TILE_HEIGHT + TAPS_PER_TURN)
#define SPAN_QUADS ((SPAN_LANES + 3) / 4)

typedef struct {
    uint4 lines[RING_LINES][SPAN_QUADS][GROUP_WIDTH];
} line_ring;
#define SHARED_T line_ring

#if SELF(RULE) == RULE_WEIGHTED
#define as_lane as_float
#else
#define as_lane as_uint
#endif

INLINE void put_line(local line_ring *ring, uint index, const lane_t *line)
{
    uint bits[4 * SPAN_QUADS] = { 0 };
    EACH_SPAN_LANE (k)
        bits[k] = as_uint(END_ACROSS(line[k]));
    UNROLLED_UP_TO (q, SPAN_QUADS, 8)
        ring->lines[index % RING_LINES][q][get_local_id(0)] =
            (uint4)(bits[4 * q], bits[4 * q + 1], bits[4 * q + 2], bits[4 * q + 3]);
}

INLINE void get_line(local const line_ring *ring, uint index, lane_t *line)
{
    uint bits[4 * SPAN_QUADS];
    UNROLLED_UP_TO (q, SPAN_QUADS, 8) {
        const uint4 quad = ring->lines[index % RING_LINES][q][get_local_id(0)];
        bits[4 * q] = quad.x, bits[4 * q + 1] = quad.y;
        bits[4 * q + 2] = quad.z, bits[4 * q + 3] = quad.w;
    }
    EACH_SPAN_LANE (k)
        line[k] = as_lane(bits[k]);
}

INLINE void fold_line(const frame *f, int tap, const lane_t *line, lane_t *so_far)
{
    EACH_SPAN_LANE (k)
        so_far[k] = FOLD_DOWN(so_far[k], WEIGHT(tap), line[k]);
}

/* Each tap needs one new line, which takes the place of the one that no row needs any more. */
INLINE void fold_down(const frame *f, local const line_ring *ring, int first_tap, int end,
                      lane_t so_far[ROWS][SPAN_LANES])
{
    const int own = get_local_id(1) * ROWS;
    lane_t held[ROWS][SPAN_LANES];
    UNROLLED_UP_TO (r, ROWS - 1, ROWS)
        get_line(ring, own + first_tap + r, held[r]);

    ROLLED_FOR (int done = first_tap; done < end; done += ROWS)
        UNROLLED (i, ROWS)
            if (i < end - done) {
                get_line(ring, own + done + i + ROWS - 1, held[(i + ROWS - 1) % ROWS]);
                const int tap = PARAMS->width + done + i;
                UNROLLED (r, ROWS)
                    fold_line(f, tap, held[(i + r) % ROWS], so_far[r]);
            }
}

INLINE void walk(const frame *f, local line_ring *ring, int x, int y)
{
    const int own = get_local_id(1), top = y - own * ROWS - WINDOW_TOP;
    x -= head_pixels(f, get_group_id(1) * TILE_HEIGHT);
    lane_t so_far[ROWS][SPAN_LANES];
    UNROLLED (r, ROWS)
        start_fold(so_far[r]);

    ROLLED_FOR (int done = 0, index = own; done < PARAMS->height; done += TAPS_PER_TURN) {
        const int end = min(done + TAPS_PER_TURN, PARAMS->height);
        ROLLED_FOR (; index < TILE_HEIGHT + end - 1; index += GROUP_HEIGHT) {
            lane_t line[SPAN_LANES] = { 0 };
            fetch_ahead(f, x, top + index + GROUP_HEIGHT);
            if (x < SOURCE_WIDTH)
                fold_across(f, x, top + index, 0, line);
            put_line(ring, index, line);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        fold_down(f, ring, done, end, so_far);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    /* Rolled, so that the rest of the chain is compiled once. */
    ROLLED_FOR (int row = y; row < y + ROWS; row++) {
        emit_lanes(f, x, row, so_far[0]);
        UNROLLED_UP_TO (r, ROWS - 1, ROWS)
            EACH_SPAN_LANE (k)
                so_far[r][k] = so_far[r + 1][k];
    }
}

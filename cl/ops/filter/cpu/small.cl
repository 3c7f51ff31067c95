/* A small square window. A tile reads each row once, and keeps the last SIZE in a ring. */
#include "ops/filter/cpu/lanes.cl"

#define RADIUS (SIZE / 2)
#define LINE_LANES (SPAN * LANES + 64)

/* `starts` holds where each tap of the row's first lane lies. */
INLINE void load_taps(const lane_t *const *starts, int count, long k, lane_t *taps)
{
    UNROLLED_FOR (int t = 0; t < count; t++)
        taps[t] = starts[t][k];
}

INLINE void keep_row(const frame *f, int x, int y, int width, lane_t *kept)
{
    lane_t row[LINE_LANES] ALIGNED;
    read_lanes(f, x - RADIUS, y, width + SIZE - 1, SEPARABLE ? row : kept);
#if SEPARABLE
    const lane_t *starts[SIZE];
    UNROLLED_FOR (int i = 0; i < SIZE; i++)
        starts[i] = unrelated(row + i * LANES);
    LANE_FOR (long k = 0; k < IN_BLOCKS(width * LANES); k++) {
        lane_t taps[SIZE];
        load_taps(starts, SIZE, k, taps);
        kept[k] = across(f, taps);
    }
#endif
}

#define result_row const lane_t *const *
INLINE lane_t result_lane(const frame *f, result_row starts, long k)
{
    lane_t taps[SIZE * LINE_TAPS];
    load_taps(starts, SIZE * LINE_TAPS, k, taps);
#if SELF(RULE) == RULE_MEDIAN
    return whole(f, taps);
#else
    lane_t so_far = 0;
    UNROLLED_FOR (int j = 0; j < SIZE; j++)
        so_far = add_line(f, so_far, j, taps + j * LINE_TAPS);
    return so_far;
#endif
}
#include "ops/filter/cpu/emit.cl"

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    lane_t ring[SIZE][LINE_LANES] ALIGNED;
    ROLLED_FOR (int read = 0; read < height + SIZE - 1; read++) {
        keep_row(f, x, y - RADIUS + read, width, ring[read % SIZE]);
        if (read < SIZE - 1)
            continue;
        const lane_t *starts[SIZE * LINE_TAPS];
        UNROLLED_FOR (int t = 0; t < SIZE * LINE_TAPS; t++)
            starts[t] = unrelated(ring[(read + 1 + t / LINE_TAPS) % SIZE] + t % LINE_TAPS * LANES);
        emit_lanes(f, x, y + read - (SIZE - 1), width, starts);
    }
}

/* The extreme under any shape, which here is one piece. A small shape keeps all levels of the rows
   that it covers, and gathers each result in registers. A large one has no room for that: it takes
   one row through the levels, and on the way scatters it to the results that it reaches. */
#pragma once
#include "ops/filter/cpu/emit.cl"
#include "ops/filter/cpu/lane_vectors.cl"
#include "ops/filter/runs.cl"

#define POOL_LANES (ROWS * LINE_LANES)
#define MOST_GATHERED_RUNS 32

#define PIECE ((global const int *)TABLE + 1)

INLINE void read_row(const frame *f, int x, int y, int pixels, lane_t *row)
{
    ROLLED_FOR (int done = 0; done < pixels; done += MAX_LINE)
        read_lanes(f, x + PIECE[PIECE_LEFT] + done, y + PIECE[PIECE_TOP],
                   min(pixels - done, MAX_LINE), row + done * LANES);
}

/* This works in place too: a block is read before it is written, and reads nothing behind it. */
INLINE void make_level(int level, const lane_t *below, int pixels, lane_t *row)
{
    const lane_t *further = unrelated(below + (LANES << level >> 1));
    LANE_FOR (long k = 0; k < IN_BLOCKS((pixels + 1 - (1 << level)) * LANES); k++)
        row[k] = EXTREME(below[k], further[k]);
}

/* Where each tap lies in a ring whose oldest row is `first`. Returns how many there are. */
INLINE int place_taps(const frame *f, int first, int stride, int *taps)
{
    const int tall = PIECE[PIECE_HEIGHT], levels = PIECE[PIECE_LEVELS];
    global const int *run = PIECE + PIECE_NUMBERS;
    int placed = 0;
    ROLLED_FOR (int level = 0; level < levels; level++)
        ROLLED_FOR (int count = *run++; count > 0; count--, run += RUN_NUMBERS) {
            const int row = first + run[0] - (first + run[0] < tall ? 0 : tall);
            taps[placed] = (row * levels + level) * stride + run[1] * LANES;
            taps[placed + 1] = (row * levels + level) * stride + run[2] * LANES;
            placed += run[1] == run[2] ? 1 : 2;
        }
    return placed;
}

INLINE void fold_taps(const lane_t *ring, const int *taps, int count, int width, lane_t *result)
{
    ROLLED_FOR (long k = 0; k < width * LANES; k += FOLD_LANES) {
        lane_vector so_far[VECTORS];
        UNROLLED_FOR (int v = 0; v < VECTORS; v++)
            so_far[v] = FOLD_START;
        ROLLED_FOR (int i = 0; i < count; i++)
            UNROLLED_FOR (int v = 0; v < VECTORS; v++) {
                const lane_vector tap =
                    UNALIGNED(private, lane_vector, ring + taps[i] + k + v * VECTOR_LANES);
                so_far[v] = EXTREME(so_far[v], tap);
            }
        UNROLLED_FOR (int v = 0; v < VECTORS; v++)
            ((lane_vector *)(result + k))[v] = so_far[v];
    }
}

/* `row` is line `read` of those that the tile reaches, and `ring` holds the unfinished results. */
INLINE void scatter(const frame *f, lane_t *row, int read, int width, int height, lane_t *ring)
{
    const int tall = PIECE[PIECE_HEIGHT];
    const long lanes = IN_BLOCKS(width * LANES);
    if (read < height)
        LANE_FOR (long k = 0; k < lanes; k++)
            ring[read % tall * LINE_LANES + k] = FOLD_START;
    global const int *run = PIECE + PIECE_NUMBERS;
    ROLLED_FOR (int level = 0; level < PIECE[PIECE_LEVELS]; level++) {
        if (level > 0)
            make_level(level, row, width + PIECE[PIECE_WIDTH] - 1, row);
        ROLLED_FOR (int count = *run++; count > 0; count--, run += RUN_NUMBERS) {
            if ((uint)(read - run[0]) >= (uint)height)
                continue;
            const lane_t *start = row + run[1] * LANES, *end = row + run[2] * LANES;
            lane_t *result = ring + (read - run[0]) % tall * LINE_LANES;
            LANE_FOR (long k = 0; k < lanes; k++) {
                const lane_t whole = EXTREME(start[k], end[k]);
                result[k] = EXTREME(result[k], whole);
            }
        }
    }
}

/* A tile's rows are too short for the hardware to see which of dst's lines come next. Streaming
   stores need only those that they fill in part. */
INLINE void prefetch_result(const frame *f, int x, int y, int width)
{
#if GATHER_IS_RESULT && dst_FORM == FORM_PLAIN
    global const uchar *start =
        dst_row(f, 0, y - GEOMETRY.gather_y) + (x - GEOMETRY.gather_x) * PIXEL_BYTES;
    global const uchar *end = start + width * PIXEL_BYTES;
    prefetch_bytes(start, GEOMETRY.streams ? (size_t)start % LINE_BYTES : width * PIXEL_BYTES);
    prefetch_bytes(end, (size_t)end % LINE_BYTES);
#endif
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    lane_t ring[POOL_LANES + FOLD_LANES] ALIGNED, line[LINE_LANES + LONGEST_RUN * LANES] ALIGNED;
    const int tall = PIECE[PIECE_HEIGHT], levels = PIECE[PIECE_LEVELS];
    const int pixels = width + PIECE[PIECE_WIDTH] - 1, stride = IN_BLOCKS(pixels * LANES);
    const bool gathers =
        PIECE[PIECE_RUNS] <= MOST_GATHERED_RUNS && tall * levels * stride <= POOL_LANES;

    ROLLED_FOR (int read = 0; read < height + tall - 1; read++) {
        const int finished = read - (tall - 1);
        lane_t *row = gathers ? ring + read % tall * levels * stride : line;
        read_row(f, x, y + read, pixels, row);
        if (gathers)
            ROLLED_FOR (int level = 1; level < levels; level++, row += stride)
                make_level(level, row, pixels, row + stride);
        else
            scatter(f, row, read, width, height, ring);
        if (finished >= -1 && finished + 1 < height)
            prefetch_result(f, x, y + finished + 1, width);
        if (finished < 0)
            continue;
        int taps[2 * MOST_GATHERED_RUNS];
        if (gathers)
            fold_taps(ring, taps, place_taps(f, finished % tall, stride, taps), width, line);
        emit_lanes(f, x, y + finished, width, gathers ? line : ring + finished % tall * LINE_LANES);
    }
}

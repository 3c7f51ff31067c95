/* A window of any size. Rows and taps come in batches, each of which is folded into the results
   that it reaches, so that the memory needed does not grow with the window. */
#pragma once
#include "ops/filter/cpu/emit.cl"
#include "ops/filter/cpu/lanes.cl"

/* A fold keeps several vectors in registers while it runs through the taps. */
#if IS_NATIVE_CPU
#define VECTOR_LANES (32 / (int)sizeof(lane_t))
#define VECTORS 8
#define LINES_AT_ONCE 16
typedef lane_t lane_vector __attribute__((ext_vector_type(VECTOR_LANES)));
#else
#define VECTOR_LANES 1
#define VECTORS 1
#define LINES_AT_ONCE 2
typedef lane_t lane_vector;
#endif
DECLARE_UNALIGNED(lane_vector);

#define TAPS_AT_ONCE 128
#define LINE_LANES (SPAN * LANES + VECTORS * VECTOR_LANES)

/* `count` taps, `stride` lanes apart. */
typedef struct {
    const lane_t *first;
    int stride, count, first_weight;
    bool starts, ends; /* the first or last run of its line */
} tap_run;

INLINE void fold(const frame *f, tap_run taps, bool is_down, int width, lane_t *line)
{
    ROLLED_FOR (long k = 0; k < width * LANES; k += VECTORS * VECTOR_LANES) {
        lane_vector so_far[VECTORS], *kept = (lane_vector *)(line + k);
        UNROLLED_FOR (int v = 0; v < VECTORS; v++)
            so_far[v] = taps.starts ? (lane_vector)FOLD_START : kept[v];
        ROLLED_FOR (long i = 0; i < taps.count; i++)
            UNROLLED_FOR (int v = 0; v < VECTORS; v++) {
                const lane_vector tap = UNALIGNED(
                    private, lane_vector, taps.first + i * taps.stride + k + v * VECTOR_LANES);
                so_far[v] = is_down ? FOLD_DOWN(so_far[v], WEIGHT(taps.first_weight + i), tap)
                                    : FOLD_ACROSS(so_far[v], WEIGHT(taps.first_weight + i), tap);
            }
        UNROLLED_FOR (int v = 0; v < VECTORS; v++)
            kept[v] = taps.ends && !is_down ? END_ACROSS(so_far[v]) : so_far[v];
    }
}

/* The first row of the tile whose window holds a line. Both are counted from the top. */
INLINE int first_reached(const frame *f, int line)
{
    return max(line - PARAMS->height + 1, 0);
}

#if SEPARABLE

INLINE void fold_across(const frame *f, int x, int y, int width, lane_t *line)
{
    lane_t row[LINE_LANES + TAPS_AT_ONCE * LANES] ALIGNED;
    ROLLED_FOR (int done = 0; done < PARAMS->width; done += TAPS_AT_ONCE) {
        const int count = min(PARAMS->width - done, TAPS_AT_ONCE);
        read_lanes(f, x - WINDOW_LEFT + done, y, width + count - 1, row);
        const tap_run taps = { row, LANES, count, done, done == 0, done + count == PARAMS->width };
        fold(f, taps, false, width, line);
    }
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    lane_t lines[LINES_AT_ONCE][LINE_LANES] ALIGNED, results[ROWS][LINE_LANES] ALIGNED;
    const int line_count = height + PARAMS->height - 1;
    ROLLED_FOR (int done = 0; done < line_count; done += LINES_AT_ONCE) {
        const int end = min(done + LINES_AT_ONCE, line_count);
        ROLLED_FOR (int line = done; line < end; line++)
            fold_across(f, x, y - WINDOW_TOP + line, width, lines[line - done]);

        ROLLED_FOR (int r = first_reached(f, done); r < min(end, height); r++) {
            const int from = max(done, r), to = min(end, r + PARAMS->height);
            const tap_run taps = { lines[from - done],       LINE_LANES, to - from,
                                   PARAMS->width + from - r, from == r,  to == r + PARAMS->height };
            /* Finished rows make room for new ones, which keeps the cache warm. */
            lane_t *result = results[r % (PARAMS->height + LINES_AT_ONCE)];
            fold(f, taps, true, width, result);
            if (taps.ends)
                emit_lanes(f, x, y + r, width, result);
        }
    }
}

#else

/* Such a window is at most TAPS_AT_ONCE wide. Summing each row apart keeps the error small. */
INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    lane_t row[LINE_LANES + TAPS_AT_ONCE * LANES] ALIGNED, line[LINE_LANES] ALIGNED;
    lane_t results[ROWS][LINE_LANES] ALIGNED;
    ROLLED_FOR (int read = 0; read < height + PARAMS->height - 1; read++) {
        read_lanes(f, x - WINDOW_LEFT, y - WINDOW_TOP + read, width + PARAMS->width - 1, row);
        ROLLED_FOR (int r = first_reached(f, read); r < min(read + 1, height); r++) {
            const int j = read - r;
            lane_t *result = results[r % PARAMS->height];
            const tap_run taps = { row, LANES, PARAMS->width, j * PARAMS->width, true, true };
            fold(f, taps, false, width, line);
            VECTOR_FOR (long k = 0; k < IN_BLOCKS(width * LANES); k++)
                result[k] = j == 0 ? line[k] : result[k] + line[k];
            if (j == PARAMS->height - 1)
                emit_lanes(f, x, y + r, width, result);
        }
    }
}

#endif

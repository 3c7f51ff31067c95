/* Running sums. From one pixel to the next, a window gains a column and loses one: that difference
   is the pixel's step. Steps are kept up to date from row to row, and a row of work-items adds them
   up, starting from the base: the sum of the window just left of the tile. */
#include "ops/filter/gpu/lanes.cl"

/* A work-item's running sums: its steps, then its share of the base. */
#define SUM_COUNT (SPAN_LANES + LANES)
#define EACH_SUM(k, body) UNROLLED_UP_TO (k, SUM_COUNT, 32, body)

/* The odd length keeps the lanes in different banks. */
typedef struct {
    lane_t base[GROUP_WIDTH], steps[GROUP_WIDTH], before[GROUP_WIDTH + 1];
} lane_scan;

typedef union {
    lane_t sums[GROUP_HEIGHT][SUM_COUNT][GROUP_WIDTH];
    lane_scan scans[GROUP_HEIGHT][LANES];
} shared_sums;
#define SHARED_T shared_sums

INLINE void read_span(const frame *f, int x, int y, lane_t *lanes)
{
    uint words[SOURCE_WORDS(SPAN)];
    read_words(f, x, y, SPAN, words);
    unpack_lanes(words, 0, 0, lanes);
}

INLINE void add_row(const frame *f, int x, int y, lane_t sign, lane_t *sums)
{
    const int own = get_local_id(0) * SPAN, left = x - WINDOW_LEFT - 1;
    lane_t lost[SPAN_LANES], gained[SPAN_LANES];
    read_span(f, left, y, lost);
    read_span(f, left + PARAMS->width, y, gained);
    EACH_SPAN_LANE (k)
        sums[k] += sign * (gained[k] - lost[k]);

    /* The base is made of the first columns that the tile will lose. */
    ROLLED_FOR (int done = own; done < PARAMS->width; done += GROUP_WIDTH * SPAN) {
        if (done > own)
            read_span(f, left + done - own, y, lost);
        EACH_SPAN_LANE (k)
            if (done + k / LANES < PARAMS->width)
                sums[SPAN_LANES + k % LANES] += sign * lost[k];
    }
}

/* Moves the window of row y - 1 down to y. */
INLINE void move_down(const frame *f, int x, int y, lane_t *sums)
{
    const int lost = y - WINDOW_TOP - 1;
    ROLLED_FOR (int gains = 0; gains < 2; gains++)
        add_row(f, x, lost + gains * PARAMS->height, 2 * gains - 1, sums);
}

/* Adds up the `own` sums of the first `count` work-items in this column of the group. */
INLINE void add_column(local shared_sums *shared, const lane_t *own, int count, lane_t *sums)
{
    EACH_SUM (k)
        shared->sums[get_local_id(1)][k][get_local_id(0)] = own[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    ROLLED_FOR (int j = 0; j < count; j++)
        EACH_SUM (k)
            sums[k] += shared->sums[j][k][get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* Each load waits for the one before, so all should find their pixels in the nearest cache. */
INLINE void fetch_rows(const frame *f, int x, int y)
{
    const int left = x - WINDOW_LEFT - 1, own = get_local_id(1);
    const int top = y - own * ROWS - WINDOW_TOP - 1;
    const int count = min(GROUP_HEIGHT * ROWS + PARAMS->height, 3 * GROUP_HEIGHT * ROWS);
    ROLLED_FOR (int j = own; j < count; j += GROUP_HEIGHT) {
        fetch_ahead(f, left, top + j);
        fetch_ahead(f, left + PARAMS->width + SPAN - 1, top + j);
    }
}

/* Finds the window of row y - 1 without reading all of it: a column of work-items shares the
   window above the tile, and each says how its own rows change that. */
INLINE void start_sums(const frame *f, local shared_sums *shared, int x, int y, lane_t *sums)
{
    const int own = get_local_id(1), top = y - own * ROWS - WINDOW_TOP - 1;
    lane_t share[SUM_COUNT] = { 0 }, change[SUM_COUNT] = { 0 };
    fetch_rows(f, x, y);
    ROLLED_FOR (int j = own; j < PARAMS->height; j += GROUP_HEIGHT)
        add_row(f, x, top + j, 1, share);
    add_column(shared, share, GROUP_HEIGHT, sums);
    ROLLED_FOR (int row = y; row < y + ROWS; row++)
        move_down(f, x, row, change);
    add_column(shared, change, own, sums);
}

INLINE void scan(local lane_scan *self)
{
    lane_t sum = 0;
    UNROLLED (i, GROUP_WIDTH)
        sum += self->base[i];
    UNROLLED (i, GROUP_WIDTH) {
        self->before[i] = sum;
        sum += self->steps[i];
    }
}

INLINE void emit_sums(const frame *f, local lane_scan *scans, int x, int y, const lane_t *sums)
{
    const int own = get_local_id(0);
    lane_t out[SPAN_LANES];
    EACH_SPAN_LANE (k)
        out[k] = k < LANES ? sums[k] : sums[k] + out[k - LANES];
    EACH_LANE (c) {
        scans[c].base[own] = sums[SPAN_LANES + c];
        scans[c].steps[own] = out[SPAN_LANES - LANES + c];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (own < LANES)
        scan(&scans[own]);
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH_SPAN_LANE (k)
        out[k] += scans[k % LANES].before[own];
    emit_lanes(f, x, y, out);
}

INLINE void walk(const frame *f, local shared_sums *shared, int x, int y)
{
    lane_t sums[SUM_COUNT] = { 0 };
    x -= head_pixels(f, get_group_id(1) * GROUP_HEIGHT * ROWS);
    start_sums(f, shared, x, y, sums);
    ROLLED_FOR (int r = 0; r < ROWS; r++) {
        move_down(f, x, y + r, sums);
        emit_sums(f, shared->scans[get_local_id(1)], x, y + r, sums);
    }
}

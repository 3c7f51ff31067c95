/* A small square window. A work-item reads each row once, and keeps what it needs in registers. */
#include "ops/filter/gpu/lanes.cl"

#include "ops/filter/gpu/history.cl"

#define RADIUS (SIZE / 2)

INLINE void emit_window(const frame *f, int x, int y, const history *past)
{
    lane_t out[SPAN_LANES];
    EACH_SPAN_LANE (k)
        out[k] = result_lane(f, past, k);
    emit_lanes(f, x, y, out);
}

INLINE void walk_anywhere(const frame *f, int x, int y, int rows)
{
    history past = { { { 0 } } };
    UNROLLED_FOR (int j = 1; j < ROWS_AHEAD; j++)
        fetch_ahead(f, x, y - RADIUS + j);

    ROLLED_FOR (int done = 1 - SIZE; done < rows; done++) {
        uint words[SOURCE_WORDS(SPAN + SIZE - 1)];
        lane_t row[ROW_LANES];
        if (done + ROWS_AHEAD < rows)
            fetch_ahead(f, x, y + done + RADIUS + ROWS_AHEAD);
        read_words(f, x - RADIUS, source_row(f, y + done + RADIUS), SPAN + SIZE - 1, words);
        unpack_lanes(words, 0, SIZE - 1, row);
        take_row(f, row, &past);
        if (done >= 0)
            emit_window(f, x, y + done, &past);
    }
}

#if A(IS_PLAIN) &&!HAS_MARGIN

#define WALKS_IN_WHOLE_ROWS
#define RESULT_RIGHT (GEOMETRY.gather_x + GEOMETRY.width)
#define RESULT_BOTTOM (GEOMETRY.gather_y + GEOMETRY.height)

#include "ops/filter/gpu/small_aligned.cl"
#include "ops/filter/gpu/small_shifted.cl"

/* The spans at the edges are slow and few, and would hold up the whole launch. So their rows are
   shared out among this row of the group. */
INLINE void walk_around_edges(const frame *f, int x, int y)
{
    const int own = get_local_id(0), left = x - own * SPAN;
    const int spans = clamp((RESULT_RIGHT - left + SPAN - 1) / SPAN, 0, GROUP_WIDTH);
    const int first = clamp((REACH - left + SPAN - 1) / SPAN, 0, spans);
    const int inner = clamp((SOURCE_WIDTH - REACH - left) / SPAN, first, spans) - first;
    if (own >= first && own < first + inner)
        walk_shifted(f, x, y);

    const uint edges = spans - inner;
    if (edges == 0)
        return;
    const int rows = (ROWS - 1) / (GROUP_WIDTH / edges) + 1;
    const int edge = own % edges, done = own / edges * rows;
    if (done < ROWS)
        walk_anywhere(f, left + (edge < first ? edge : edge + inner) * SPAN, y + done,
                      min(rows, ROWS - done));
}

INLINE void walk(const frame *f, int x, int y)
{
    if (!is_in_words(f, x, y))
        walk_around_edges(f, x, y);
    else if (x < RESULT_RIGHT)
        walk_in_words(f, x, y);
}

#else
#define walk(f, x, y) walk_anywhere(f, x, y, ROWS)
#endif

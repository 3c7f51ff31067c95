/* A small window over spans of any alignment, which are REACH pixels or more from either edge. */
#define LINE_WORDS SOURCE_WORDS(SPAN + SIZE - 1)
#define SPILLS (SOURCE_BYTES < 4)
#define REACH (RADIUS + SPILLS * (6 + SOURCE_PIXEL_BYTES) / SOURCE_PIXEL_BYTES)

/* The aligned words that hold a line. Shifting them at once would wait for them to arrive. */
typedef struct {
    uint words[LINE_WORDS + 1], skew;
} skewed_line;

INLINE void load_line(const frame *f, int x, int y, skewed_line *line)
{
    const int row = source_row(f, y);
    line->skew = 0;
    if (row < 0) {
        constant_words(f, SPAN + SIZE - 1, line->words);
        return;
    }
    global const uchar *from = advanced(A(row)(f, row), x - RADIUS, SOURCE_PIXEL_BYTES);
    line->skew = SPILLS ? (uint)(size_t)from & 3 : 0;
    UNROLLED_FOR (int w = 0; w < LINE_WORDS + SPILLS; w++)
        line->words[w] = ((global const uint *)(from - line->skew))[w];
}

INLINE void unpack_line(const skewed_line *line, lane_t *lanes)
{
    uint words[LINE_WORDS];
    UNROLLED_FOR (int w = 0; w < LINE_WORDS; w++)
        words[w] =
            SPILLS ? funnel(line->words[w], line->words[w + 1], 8 * line->skew) : line->words[w];
    unpack_lanes(words, 0, SIZE - 1, lanes);
}

INLINE void walk_shifted(const frame *f, int x, int y)
{
    const int end = min(y + ROWS, RESULT_BOTTOM);
    skewed_line next = { { 0 } };
    history past = { { { 0 } } };
    load_line(f, x, y - RADIUS, &next);
    UNROLLED_FOR (int j = 1; j < ROWS_AHEAD; j++)
        fetch_ahead(f, x, y - RADIUS + j);

    ROLLED_FOR (int row = y + 1 - SIZE; row < end; row++) {
        lane_t lanes[ROW_LANES];
        unpack_line(&next, lanes);
        if (row + 1 < end)
            load_line(f, x, row + 1 + RADIUS, &next);
        if (row + ROWS_AHEAD < end)
            fetch_ahead(f, x, row + RADIUS + ROWS_AHEAD);
        take_row(f, lanes, &past);
        if (row >= y)
            emit_window(f, x, row, &past);
    }
}

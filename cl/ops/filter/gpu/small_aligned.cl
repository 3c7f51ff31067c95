/* A small window over spans that are whole aligned words, as are the pixels on either side. */
#define HALO (SOURCE_PIXEL_BYTES % 4 ? 4 : RADIUS)
#define HALO_WORDS SOURCE_WORDS(HALO)
#define SPAN_WORDS SOURCE_WORDS(SPAN)

#if SPAN >= HALO && SPAN * PIXEL_BYTES % 4 == 0

/* Rows are asked for ahead of their turn, so that they arrive while others are worked on. */
#define ROWS_IN_FLIGHT (SOURCE_BYTES == 4 && SELF(RULE) == RULE_WEIGHTED ? 4 : 2)
#define STORES_DIRECTLY (GATHER_IS_RESULT && dst_FORM == FORM_PLAIN)

/* Whether every span in this row of the group is whole and aligned, and needs no border but the
   repeated edge. Neighbours must agree, or a GPU would take both ways in turn. */
INLINE bool is_in_words(const frame *f, int x, int y)
{
    const int left = x - (int)get_local_id(0) * SPAN, right = left + GROUP_WIDTH * SPAN;
    const bool is_inside = left >= RADIUS && right + HALO <= SOURCE_WIDTH && y >= RADIUS &&
                           y + ROWS + RADIUS <= SOURCE_HEIGHT;
    const bool fits = (left >= HALO || left == 0) &&
                      (right + HALO <= SOURCE_WIDTH || (SOURCE_WIDTH - x) % SPAN == 0);
    uint skew = ((uint)(size_t)(A(row)(f, 0) + x * CHANNELS) | A(step)(f)) %
                max(widest_unit(4 * SPAN_WORDS), widest_unit(4 * HALO_WORDS));
#if STORES_DIRECTLY
    const int dst_x = x - GEOMETRY.gather_x;
    skew |=
        ((uint)(size_t)(dst_row(f, 0, 0) + dst_x * PIXEL_BYTES) | f->params->dst.planes[0].step) %
        widest_unit(SPAN * PIXEL_BYTES);
    skew |= left < GEOMETRY.gather_x ||
            (right - GEOMETRY.gather_x > GEOMETRY.width && (GEOMETRY.width - dst_x) % SPAN != 0);
#endif
    return fits && skew == 0 && (is_inside || PARAMS->border == BORDER_REPLICATE);
}

/* A side that lies outside the image is left to repeat_edges. */
INLINE void load_row(const frame *f, int x, int y, uint *words)
{
    global const uchar *from = (global const uchar *)(A(row)(f, 0) + x * CHANNELS) +
                               (long)min(max(y, 0), SOURCE_HEIGHT - 1) * A(step)(f);
    load_aligned(from, 4 * SPAN_WORDS, words + HALO_WORDS);
    if (x > 0)
        load_aligned(from - 4 * HALO_WORDS, 4 * HALO_WORDS, words);
    if (x + SPAN < SOURCE_WIDTH)
        load_aligned(from + 4 * SPAN_WORDS, 4 * HALO_WORDS, words + HALO_WORDS + SPAN_WORDS);
}

INLINE void repeat_edges(const frame *f, int x, uint *words)
{
    UNROLLED (side, 2) {
        const int edge = (side ? HALO + SPAN - 1 : HALO) * CHANNELS;
        uint repeated[HALO_WORDS], *halo = words + side * (HALO_WORDS + SPAN_WORDS);
        UNROLLED_FOR (int k = 0; k < HALO * CHANNELS; k++)
            set_field(repeated, k, SOURCE_BYTES,
                      TYPE_OF(A, to_bits)(source_sample(words, edge + k % CHANNELS)));
        UNROLLED_FOR (int w = 0; w < HALO_WORDS; w++)
            halo[w] = (side ? x + SPAN < SOURCE_WIDTH : x > 0) ? halo[w] : repeated[w];
    }
}

INLINE void emit_in_words(const frame *f, int x, int y, const history *past)
{
#if STORES_DIRECTLY
    lane_t out[SPAN_LANES];
    EACH_SPAN_LANE (k)
        out[k] = result_lane(f, past, k);
    uint words[WORDS(SPAN * PIXEL_BYTES)];
    pack_lanes(f, out, words);
    global uchar *column = dst_row(f, 0, 0) + (x - GEOMETRY.gather_x) * PIXEL_BYTES;
    store_aligned(column + (long)(y - GEOMETRY.gather_y) * f->params->dst.planes[0].step,
                  SPAN * PIXEL_BYTES, widest_unit(SPAN * PIXEL_BYTES), words);
#else
    emit_window(f, x, y, past);
#endif
}

INLINE void walk_in_words(const frame *f, int x, int y)
{
    const int end = min(y + ROWS, RESULT_BOTTOM);
    uint words[ROWS_IN_FLIGHT][SPAN_WORDS + 2 * HALO_WORDS] = { { 0 } };
    history past = { { { 0 } } };
    UNROLLED_FOR (int d = 0; d < ROWS_IN_FLIGHT; d++)
        load_row(f, x, y - RADIUS + d, words[d]);

    ROLLED_FOR (int first = y + 1 - SIZE; first < end; first += ROWS_IN_FLIGHT)
        UNROLLED_FOR (int d = 0; d < ROWS_IN_FLIGHT; d++) {
            lane_t row[ROW_LANES];
            repeat_edges(f, x, words[d]);
            unpack_lanes(words[d], HALO - RADIUS, SIZE - 1, row);
            if (first + d + ROWS_IN_FLIGHT < end)
                load_row(f, x, first + d + ROWS_IN_FLIGHT + RADIUS, words[d]);
            take_row(f, row, &past);
            if (first + d >= y && first + d < end)
                emit_in_words(f, x, first + d, &past);
        }
}

#else
#define is_in_words(f, x, y) false
#define walk_in_words(f, x, y)
#endif

/* How a reduction reads a stored, interleaved source: as words, several spans at a time. */

#define SOURCE_PIXEL_BYTES (SPAN_BYTES / SPAN)
#define EDGE_LOADS_AT_ONCE (LOADS_AT_ONCE / 2)

/* The pixels of the lanes that run in step. */
#define WARP_SPAN (32 * SPAN)

INLINE void take_packed(const frame *f, const uint *words, int index, int inside, tally_t *tally)
{
    a_t samples[SPAN_SAMPLES];
    UNROLLED_FOR (int k = 0; k < SPAN_SAMPLES; k++)
        samples[k] = TYPE_OF(A, from_bits)(field(words, k, SOURCE_BYTES));
    take_span(f, samples, index, inside, tally);
}

/* Takes the leading spans that are clear of the row's ends, if any, and says how many. */
INLINE int take_inner_spans(const frame *f, int2 start, int2 step, int count, tally_t *tally)
{
    const int unit = widest_unit(SPAN_BYTES);
    const int stride = step.x * SOURCE_PIXEL_BYTES + step.y * A(step)(f);
    global const uchar *from = advanced(A(row)(f, start.y), start.x, SOURCE_PIXEL_BYTES);
    const bool in_units = is_aligned(from, unit) && stride % unit == 0;
    const int spill = in_units || SOURCE_BYTES == 4 ? 0 : 3, last = SOURCE_WIDTH - SPAN - spill;

    /* A lane that walks down an edge takes its neighbours along, or they would run both loops. */
    const int left = step.x ? start.x : start.x & -WARP_SPAN;
    const int right = step.x ? start.x : min(left + WARP_SPAN - 1, SOURCE_WIDTH - 1) & -SPAN;
    if (left < spill || right > last)
        return 0;
    if (step.x)
        count = min(count, (last - start.x) / step.x + 1);

    ROLLED_FOR (int first = 0; first < count; first += LOADS_AT_ONCE) {
        uint words[LOADS_AT_ONCE][SPAN_BYTES / 4];
#define NTH_SPAN advanced(from, min(first + n, count - 1), stride)
        if (in_units)
            UNROLLED_FOR (int n = 0; n < LOADS_AT_ONCE; n++)
                load_aligned(NTH_SPAN, SPAN_BYTES, words[n]);
        else
            UNROLLED_FOR (int n = 0; n < LOADS_AT_ONCE; n++)
                load_shifted(NTH_SPAN, SPAN_BYTES, SOURCE_BYTES, words[n]);
        UNROLLED_FOR (int n = 0; n < LOADS_AT_ONCE; n++)
            if (first + n < count)
                take_packed(f, words[n], first + n, SPAN, tally);
    }
    return count;
}

/* The word at `at` in a row that it reaches out of. Its bytes outside the row are junk. */
INLINE uint partial_word(global const uchar *row, int length, int at, int first_byte)
{
    uint word = 0;
    UNROLLED_FOR (int k = first_byte; k < first_byte + 3; k++)
        word |= (uint)row[min(max(at + k, 0), length - 1)] << 8 * k;
    return word;
}

/* A span that starts anywhere in the row. Its pixels past the end are junk. */
INLINE void load_near_edge(const frame *f, int2 at, uint *words)
{
    global const uchar *row = (global const uchar *)A(row)(f, at.y);
    const int length = SOURCE_WIDTH * SOURCE_PIXEL_BYTES, offset = at.x * SOURCE_PIXEL_BYTES;
    const int skew = SOURCE_BYTES == 4 ? 0 : (uint)(size_t)(row + offset) & 3;
    const int first = offset - skew, whole_words = (length - first) >> 2;
    const bool has_tail = SOURCE_BYTES < 4 && whole_words <= SPAN_BYTES / 4;
    const uint tail = has_tail ? partial_word(row, length, first + 4 * whole_words, 0) : 0;

    global const uint *aligned = (global const uint *)(row + first);
    uint low = first < 0 && whole_words > 0 ? partial_word(row, length, first, 1)
               : whole_words > 0            ? aligned[0]
                                            : tail;
    UNROLLED_FOR (int i = 0; i < SPAN_BYTES / 4; i++) {
        const uint high = i + 1 < whole_words ? aligned[i + 1] : tail;
        words[i] = SOURCE_BYTES == 4 ? low : funnel(low, high, 8 * skew);
        low = high;
    }
}

/* Takes `count` spans that lie `step` apart and start inside the source. */
INLINE void take_spans(const frame *f, int2 start, int2 step, int count, tally_t *tally)
{
    const int taken = count > 0 ? take_inner_spans(f, start, step, count, tally) : 0;
    ROLLED_FOR (int first = taken; first < count; first += EDGE_LOADS_AT_ONCE) {
        uint words[EDGE_LOADS_AT_ONCE][SPAN_BYTES / 4];
        UNROLLED_FOR (int n = 0; n < EDGE_LOADS_AT_ONCE; n++)
            load_near_edge(f, start + step * min(first + n, count - 1), words[n]);
        UNROLLED_FOR (int n = 0; n < EDGE_LOADS_AT_ONCE; n++) {
            const int inside = SOURCE_WIDTH - (start.x + step.x * (first + n));
            take_packed(f, words[n], first + n, first + n < count ? inside : 0, tally);
        }
    }
}

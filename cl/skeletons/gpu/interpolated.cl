/* A video frame with interpolated chroma as a source of spans, with the edge repeated. */
#include "skeletons/interpolated.cl"

/* For a span of even length inside the row. Its blocks come with one more on either side. It is
   worked out from the start of a block, and then moved along if it starts a pixel later. */
INLINE void SELF(inner_span)(const frame *f, int x, int y, int count, ushort *out)
{
    enum {
        BYTES = SELF(STORED_BYTES),
        STRIDE = CHROMA_STRIDE(SELF(FORM)),
        MOST = MAX_SPAN / 2 + 2
    };
    enum { PLANES = 1 + HAS_CHROMA_PLANES(SELF(FORM)), HEIGHTS = 1 + SHARES_ROWS(SELF(FORM)) };
    const int start = x + PARAMS->phase_x, blocks = count / 2 + 2;
    uint words[PLANES][HEIGHTS][WORDS(MOST * STRIDE * BYTES)];
    UNROLLED_UP_TO (k, PLANES * HEIGHTS, 4) {
        const pixel_row row = { (global uchar *)SELF(chroma_row)(f, k / HEIGHTS, y, k % HEIGHTS),
                                REACH.last_block + 1, STRIDE, BYTES };
        load_words(&row, false, (start >> 1) - 1, blocks, words[k / HEIGHTS][k % HEIGHTS]);
    }
    UNROLLED (c, 2) {
        ushort chroma[MOST];
        EACH_BELOW (i, blocks, MOST)
            chroma[i] = SELF(down)(field(words[c % PLANES][0], SELF(place)(i, c), BYTES),
                                   field(words[c % PLANES][HEIGHTS - 1], SELF(place)(i, c), BYTES));
        EACH_BELOW (i, count / 2, MAX_SPAN / 2) {
            const ushort first = SELF(across)(chroma[i + 1], chroma[i], REACH.before);
            const ushort second = SELF(across)(chroma[i + 1], chroma[i + 2], REACH.after);
            const ushort third = SELF(across)(chroma[i + 2], chroma[i + 1], REACH.before);
            out[6 * i + 1 + c] = start & 1 ? second : first;
            out[6 * i + 4 + c] = start & 1 ? third : second;
        }
    }

#if HAS_WOVEN_CHROMA(SELF(FORM))
    EACH_BELOW (i, count, MAX_SPAN) {
        const uint own = field(words[0][0], 2 * i + 4 + LUMA_PLACE(SELF(FORM)), 1);
        const uint next = field(words[0][0], 2 * i + 6 + LUMA_PLACE(SELF(FORM)), 1);
        out[3 * i] = 16 * SELF(level)(start & 1 ? next : own);
    }
#else
    const pixel_row row = { (global uchar *)SELF(luma)(f, 0, y), PARAMS->width, 1, BYTES };
    uint luma[WORDS(MAX_SPAN * BYTES)];
    load_words(&row, false, x, count, luma);
    EACH_BELOW (i, count, MAX_SPAN)
        out[3 * i] = 16 * SELF(level)(field(luma, i, BYTES));
#endif
}

INLINE void SELF(span)(const frame *f, int x, int y, int count, ushort *out)
{
    if (count >= 4 && count % 2 == 0 && x >= 0 && x + count <= PARAMS->width)
        SELF(inner_span)(f, x, y, count, out);
    else
        EACH_BELOW (i, count, MAX_SPAN)
            SELF(at)(f, min(max(x + i, 0), PARAMS->width - 1), y, out + 3 * i);
}

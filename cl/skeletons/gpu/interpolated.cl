/* A video frame with interpolated chroma as a source of spans, with the edge repeated. */
#include "skeletons/interpolated.cl"

/* The span's blocks come with one more on either side. It is worked out from the start of a block,
   and then moved along if it starts a pixel later. */
INLINE void SELF(even_span)(const frame *f, int x, int y, int count, ushort *out)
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
    ushort across[2][MAX_SPAN];
    UNROLLED (c, 2) {
        ushort chroma[MOST];
        EACH_BELOW (i, blocks, MOST)
            chroma[i] = SELF(down)(field(words[c % PLANES][0], SELF(place)(i, c), BYTES),
                                   field(words[c % PLANES][HEIGHTS - 1], SELF(place)(i, c), BYTES));
        EACH_BELOW (i, count / 2, MAX_SPAN / 2) {
            const ushort first = SELF(across)(chroma[i + 1], chroma[i], REACH.before);
            const ushort second = SELF(across)(chroma[i + 1], chroma[i + 2], REACH.after);
            const ushort third = SELF(across)(chroma[i + 2], chroma[i + 1], REACH.before);
            across[c][2 * i] = start & 1 ? second : first;
            across[c][2 * i + 1] = start & 1 ? third : second;
        }
    }

    enum { IS_WOVEN = HAS_WOVEN_CHROMA(SELF(FORM)), PLACE = 4 + LUMA_PLACE(SELF(FORM)) };
    const pixel_row row = { (global uchar *)SELF(luma)(f, 0, y), PARAMS->width, 1, BYTES };
    uint luma[WORDS(MAX_SPAN * BYTES)];
    if (!IS_WOVEN)
        load_words(&row, false, x, count, luma);
    EACH_BELOW (i, count, MAX_SPAN) {
        const uint own = IS_WOVEN ? field(words[0][0], 2 * i + PLACE, 1) : field(luma, i, BYTES);
        const uint next = IS_WOVEN ? field(words[0][0], 2 * i + 2 + PLACE, 1) : own;
        out[3 * i] = 16 * SELF(level)(start & 1 ? next : own);
        UNROLLED (c, 2)
            out[3 * i + 1 + c] = across[c][i];
    }
}

#include "skeletons/gpu/even_span.cl"

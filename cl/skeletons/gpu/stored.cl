/* A stored image as a source of spans: `count` pixels from x on, with the edge repeated. */
#include "skeletons/stored.cl"

INLINE void SELF(plane_words)(const frame *f, int index, int y, int width, int channels, int x,
                              int count, uint *words)
{
    const pixel_row row = { (global uchar *)SELF(plane_row)(f, index, y), width, channels,
                            SAMPLE_BYTES };
    load_words(&row, PARAMS->planes[index].is_being_written, x, count, words);
}

#if SELF(FORM) == FORM_PLAIN

INLINE pixel_row SELF(pixels)(const frame *f, int y)
{
    return (pixel_row){ (global uchar *)SELF(row)(f, y), PARAMS->width, CHANNELS, SAMPLE_BYTES };
}

INLINE void SELF(words)(const frame *f, int x, int y, int count, uint *words)
{
    SELF(plane_words)(f, 0, y, PARAMS->width, CHANNELS, x, count, words);
}

INLINE void SELF(span)(const frame *f, int x, int y, int count, sample_t *out)
{
    uint words[WORDS(MAX_SPAN * PIXEL_BYTES)];
    SELF(words)(f, x, y, count, words);
    EACH_BELOW (k, count * CHANNELS, MAX_SPAN * CHANNELS)
        out[k] = from_bits(field(words, k, SAMPLE_BYTES));
}

#elif SELF(FORM) == FORM_PLANAR

INLINE void SELF(span)(const frame *f, int x, int y, int count, sample_t *out)
{
    uint words[CHANNELS][WORDS(MAX_SPAN * SAMPLE_BYTES)];
    EACH_CHANNEL (c)
        SELF(plane_words)(f, c, y, PARAMS->width, 1, x, count, words[c]);
    EACH_BELOW (i, count, MAX_SPAN)
        EACH_CHANNEL (c)
            out[i * CHANNELS + c] = from_bits(field(words[c], i, SAMPLE_BYTES));
}

#elif HAS_CHROMA_PLANES(SELF(FORM)) || HAS_CHROMA_PAIRS(SELF(FORM))

/* A span that starts in the middle of a block ends in one more, whose chroma comes by itself. */
INLINE void SELF(span)(const frame *f, int x, int y, int count, sample_t *out)
{
    enum { IN_PAIRS = HAS_CHROMA_PAIRS(SELF(FORM)) };
    const int start = x + PARAMS->phase_x, first = start >> 1, blocks = (count + 1) / 2;
    const int width = (PARAMS->width + PARAMS->phase_x + 1) / 2;
    const pixel_row row = { (global uchar *)SELF(group)(f, 0, y, PARAMS->phase_x, SAMPLE_BYTES),
                            PARAMS->width, 1, SAMPLE_BYTES };
    uint luma[WORDS(MAX_SPAN * SAMPLE_BYTES)], chroma[2][WORDS((MAX_SPAN + 1) * SAMPLE_BYTES)];
    load_words(&row, PARAMS->planes[0].is_being_written, x, count, luma);
    UNROLLED_UP_TO (p, 2 - IN_PAIRS, 2)
        SELF(plane_words)(f, 1 + p, y, width, 1 + IN_PAIRS, first, blocks, chroma[p]);
    EACH_BELOW (i, count, MAX_SPAN) {
        out[3 * i] = field(luma, i, SAMPLE_BYTES);
        UNROLLED (c, 2)
            out[3 * i + 1 + c] =
                IN_PAIRS ? field(chroma[0], i / 2 * 2 + CHROMA_PLACE(SELF(FORM), c), SAMPLE_BYTES)
                         : field(chroma[c], i / 2, SAMPLE_BYTES);
    }
    if (start & 1)
        EACH_BELOW (i, count / 2, MAX_SPAN / 2)
            UNROLLED (c, 2)
                out[6 * i + 4 + c] =
                    2 * i + 2 < count ? out[6 * i + 7 + c]
                                      : SELF(chroma)(f, clamp(first + blocks, 0, width - 1), y, c);
}

#elif HAS_WOVEN_CHROMA(SELF(FORM))

/* A span that starts in the middle of a block is read a pixel early, and then moved along. */
INLINE void SELF(even_span)(const frame *f, int x, int y, int count, sample_t *out)
{
    const int start = x + PARAMS->phase_x;
    uint words[MAX_SPAN / 2 + 1];
    SELF(plane_words)(f, 0, y, (PARAMS->width + PARAMS->phase_x + 1) & -2, 2, start & -2, count,
                      words);
    const int next = min(start + count, PARAMS->width + PARAMS->phase_x) - 1;
    uint block = 0;
    if (start & 1)
        UNROLLED (k, 4)
            block |= SELF(group)(f, 0, y, next >> 1, 4)[k] << 8 * k;
    words[count / 2] = block;
    /* One word for each block, so a later start takes its luma two bytes on. */
    EACH_BELOW (i, count / 2, MAX_SPAN / 2) {
        const uint own = words[i], after = words[i + 1];
        const uint luma = funnel(own, after, 16 * (start & 1)), second = start & 1 ? after : own;
        UNROLLED (k, 2) {
            out[6 * i + 3 * k] = luma >> (16 * k + 8 * LUMA_PLACE(SELF(FORM)));
            UNROLLED (c, 2)
                out[6 * i + 3 * k + 1 + c] = (k ? second : own) >> 8 * CHROMA_PLACE(SELF(FORM), c);
        }
    }
}

#include "skeletons/gpu/even_span.cl"

#else

/* Unpacks every MIPI group that the span might meet, and drops the pixels before its start. */
INLINE void SELF(span)(const frame *f, int x, int y, int count, sample_t *out)
{
    enum { PIXELS = MIPI_PIXELS(SELF(FORM)), BYTES = MIPI_BYTES(SELF(FORM)) };
    enum { MOST = (MAX_SPAN + 2 * PIXELS - 2) / PIXELS, SPILL = 3 };
    const int start = x + PARAMS->phase_x, groups = (count + 2 * PIXELS - 2) / PIXELS;
    const int first = start / PIXELS * BYTES;
    const int row_bytes = (PARAMS->width + PARAMS->phase_x) / PIXELS * BYTES;
    if (first < SPILL || first + groups * BYTES + SPILL > row_bytes) {
        EACH_BELOW (i, count, MAX_SPAN)
            SELF(at)(f, min(max(x + i, 0), PARAMS->width - 1), y, out + i);
        return;
    }
    uint words[WORDS(MOST * BYTES)], levels[MOST * PIXELS];
    load_shifted(SELF(plane_row)(f, 0, y) + first, groups * BYTES, 1, words);
    EACH_BELOW (i, groups * PIXELS, MOST * PIXELS)
        levels[i] = MIPI_LEVEL(SELF(FORM), field(words, i / PIXELS * BYTES + i % PIXELS, 1) & 0xff,
                               field(words, i / PIXELS * BYTES + PIXELS, 1), i % PIXELS);
    if (PIXELS == 4)
        EACH_BELOW (i, count + 1, MAX_SPAN + 1) {
            const uint own = levels[i], further = levels[i + PIXELS / 2];
            levels[i] = start & 2 ? further : own;
        }
    EACH_BELOW (i, count, MAX_SPAN) {
        const uint own = levels[i], next = levels[i + 1];
        out[i] = start & 1 ? next : own;
    }
}

#endif

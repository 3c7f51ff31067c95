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

#else

/* `count` whole chroma blocks, from the one at `first` on. */
INLINE void SELF(blocks)(const frame *f, int first, int y, int count, sample_t *out)
{
    const int width = (PARAMS->width + PARAMS->phase_x + 1) / 2;
    uint luma[WORDS(2 * MAX_SPAN)], u[WORDS(MAX_SPAN)], v[WORDS(MAX_SPAN)];
    SELF(plane_words)(f, 0, y, width, SELF(FORM) == FORM_YUYV ? 4 : 2, first, count, luma);
#if SELF(FORM) == FORM_NV12
    SELF(plane_words)(f, 1, y, width, 2, first, count, u);
#elif SELF(FORM) == FORM_I420
    SELF(plane_words)(f, 1, y, width, 1, first, count, u);
    SELF(plane_words)(f, 2, y, width, 1, first, count, v);
#endif
    EACH_BELOW (i, 2 * count, MAX_SPAN) {
        out[3 * i] = field(luma, SELF(FORM) == FORM_YUYV ? 2 * i : i, 1);
        UNROLLED (c, 2)
            out[3 * i + 1 + c] = SELF(FORM) == FORM_NV12   ? field(u, i / 2 * 2 + c, 1)
                                 : SELF(FORM) == FORM_I420 ? field(c ? v : u, i / 2, 1)
                                                           : field(luma, i / 2 * 4 + 1 + 2 * c, 1);
    }
}

INLINE void SELF(span)(const frame *f, int x, int y, int count, sample_t *out)
{
    const int start = x + PARAMS->phase_x;
    if (count % 2 == 0 && start % 2 == 0 && x >= 0 && x + count <= PARAMS->width)
        SELF(blocks)(f, start / 2, y, count / 2, out);
    else
        EACH_BELOW (i, count, MAX_SPAN)
            SELF(at)(f, min(max(x + i, 0), PARAMS->width - 1), y, out + 3 * i);
}

#endif

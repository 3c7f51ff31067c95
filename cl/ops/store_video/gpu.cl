#include "ops/store_video/chroma.cl"

/* Stores `each` samples for every block of the span, in a row that has `length`. */
INLINE void store_blocks(const frame *f, int plane_index, int x, int y, int length, int each,
                         const sample_t *samples)
{
    uint words[WORDS(STORED_SAMPLES * SAMPLE_BYTES)];
    EACH_BELOW (k, SPAN / 2 * each, STORED_SAMPLES)
        set_field(words, k, SAMPLE_BYTES, samples[k]);
    store_run(dst_row(f, plane_index, y), length, x / 2 * each, SPAN / 2 * each, words);
}

/* A span of row y, after the pixel before it. */
INLINE void read_row(const frame *f, int x, int y, sample_t *yuv)
{
    A(span)(f, x, y, SPAN, yuv + 3);
    if (SELF(CO_SITED))
        A(at)(f, max(x - 1, 0), y, yuv);
    else
        EACH_CHANNEL (c)
            yuv[c] = 0;
    /* Past the edge, a stage that knows its position gives pixels of its own. */
    if (GEOMETRY.width % 2 && x + SPAN > GEOMETRY.width)
        UNROLLED_UP_TO (i, SPAN / 2, 8)
            EACH_CHANNEL (c) {
                const sample_t first = yuv[6 * i + 3 + c], second = yuv[6 * i + 6 + c];
                yuv[6 * i + 6 + c] = x + 2 * i + 1 < GEOMETRY.width ? second : first;
            }
}

INLINE void walk(const frame *f, int x, int y)
{
    const int blocks = (GEOMETRY.width + 1) / 2, last_row = GEOMETRY.height - 1;
    sample_t yuv[BLOCK_ROWS][3 + SPAN * 3], chroma[2][SPAN / 2], samples[2 * SPAN];
    UNROLLED_UP_TO (r, BLOCK_ROWS, 2)
        read_row(f, x, min(y + r, last_row), yuv[r]);
    UNROLLED_UP_TO (i, SPAN / 2, 8)
        UNROLLED (c, 2) {
            const sample_t *top = yuv[0] + 6 * i + 1 + c;
            const sample_t *bottom = yuv[BLOCK_ROWS - 1] + 6 * i + 1 + c;
            chroma[c][i] = chroma_of(chroma_share(top[0], top[3], top[6]),
                                     chroma_share(bottom[0], bottom[3], bottom[6]), top[3]);
        }

#if HAS_WOVEN_CHROMA(dst_FORM)
    UNROLLED (i, SPAN) {
        samples[2 * i + LUMA_PLACE(dst_FORM)] = yuv[0][3 + 3 * i];
        samples[2 * i + 1 - LUMA_PLACE(dst_FORM)] = chroma[i % 2][i / 2];
    }
    store_blocks(f, 0, x, y, 4 * blocks, 4, samples);
#else
    UNROLLED_UP_TO (r, BLOCK_ROWS, 2) {
        UNROLLED (i, SPAN)
            samples[i] = yuv[r][3 + 3 * i];
        store_blocks(f, 0, x, min(y + r, last_row), GEOMETRY.width, 2, samples);
    }
#endif
#if HAS_CHROMA_PAIRS(dst_FORM)
    UNROLLED (i, SPAN)
        samples[i] = chroma[CHROMA_PLACE(dst_FORM, i % 2)][i / 2];
    store_blocks(f, 1, x, y / 2, 2 * blocks, 2, samples);
#elif HAS_CHROMA_PLANES(dst_FORM)
    UNROLLED (c, 2)
        store_blocks(f, 1 + c, x, y / BLOCK_ROWS, blocks, 1, chroma[c]);
#endif
}

/* The end of the chain: the pointwise block that gives dst's pixels, and the store. */

#define LINE_BYTES 128

INLINE void store_span(const frame *f, int plane_index, int x, int y, const uint *words)
{
    store_run(dst_row(f, plane_index, y), GEOMETRY.width * DST_CHANNELS_TOGETHER,
              x * DST_CHANNELS_TOGETHER, STORED_SAMPLES, words);
}

/* How many pixels before row y's start the spans must begin, for dst's to be aligned. A pointwise
   kernel goes further, so that each group starts on a cache line. */
INLINE int head_pixels(const frame *f, int y)
{
    const int unit =
        HAS_GATHER ? widest_unit(SPAN * DST_CHANNELS_TOGETHER * DST_SAMPLE_BYTES) : LINE_BYTES;
    const uint samples = ((uint)(size_t)dst_row(f, 0, y) & (unit - 1)) / DST_SAMPLE_BYTES;
    /* 43 is the inverse of 3, modulo 128. */
    const uint pixels = DST_CHANNELS_TOGETHER == 3 ? samples * 43 % (unit / DST_SAMPLE_BYTES)
                                                   : samples / DST_CHANNELS_TOGETHER;
    return !GEOMETRY.ragged ? 0 : HAS_GATHER ? pixels % SPAN : pixels;
}

#ifdef MASK_NAME
#include "skeletons/gpu/masked.cl"
#endif

INLINE void finish_span(const frame *f, int x, int y, const gathered_t *gathered)
{
    enum { count = SPAN };
#ifdef MASK_NAME
    const coverage covered = coverage_of(f, x, y);
    if (covered.none && keeps_dst(f))
        return;
    EACH_INPUT(READ_UNLESS_COVERED)
#else
    EACH_INPUT(READ_SPAN)
#endif
    sample_t out[SPAN * CHANNELS];
    UNROLLED (i, SPAN)
        SELF(pixel)(f, x + i, y, gathered + i * gathered_CHANNELS,
                    EACH_INPUT(PASS_PIXEL) out + i * CHANNELS);

    UNROLLED_UP_TO (p, CHANNELS / DST_CHANNELS_TOGETHER, CHANNELS) {
        uint words[WORDS(SPAN * PIXEL_BYTES)];
        UNROLLED_UP_TO (k, SPAN * DST_CHANNELS_TOGETHER, 64)
            set_field(words, k, SAMPLE_BYTES,
                      to_bits(out[k * CHANNELS / DST_CHANNELS_TOGETHER + p]));
        store_span(f, p, x, y, words);
    }
}

/* Takes SPAN pixels of a gather's result, at any (x, y); what dst has no place for is dropped. */
INLINE void emit(const frame *f, int x, int y, const gathered_t *samples)
{
    x -= GEOMETRY.gather_x;
    y -= GEOMETRY.gather_y;
    if (y < GEOMETRY.height && x < GEOMETRY.width)
        finish_span(f, x, y, samples);
}

/* The same, for a walker that works on packed words. */
INLINE void emit_words(const frame *f, int x, int y, const uint *words)
{
#if GATHER_IS_RESULT && dst_FORM == FORM_PLAIN
    x -= GEOMETRY.gather_x;
    y -= GEOMETRY.gather_y;
    if (y < GEOMETRY.height && x < GEOMETRY.width)
        store_span(f, 0, x, y, words);
#else
    gathered_t samples[SPAN * gathered_CHANNELS];
    UNROLLED_UP_TO (k, SPAN * gathered_CHANNELS, 64)
        samples[k] = PASTE(gathered_TYPE, _from_bits)(field(words, k, sizeof(gathered_t)));
    emit(f, x, y, samples);
#endif
}

#include "skeletons/block.cl"

INLINE void SELF(span)(const frame *f, int x, int y, int count, sample_t *out)
{
    EACH_INPUT(READ_SPAN)
    EACH_BELOW (i, count, MAX_SPAN)
        SELF(pixel)(f, x + i, y, EACH_INPUT(PASS_PIXEL) out + i * CHANNELS);
}

INLINE void SELF(words)(const frame *f, int x, int y, int count, uint *words)
{
    sample_t samples[MAX_SPAN * CHANNELS];
    SELF(span)(f, x, y, count, samples);
    EACH_BELOW (k, count * CHANNELS, MAX_SPAN * CHANNELS)
        set_field(words, k, SAMPLE_BYTES, to_bits(samples[k]));
}

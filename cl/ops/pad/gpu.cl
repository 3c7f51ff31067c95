#include "lib/bordered.cl"

/* A span that reaches into the border. */
INLINE void border_span(const frame *f, int left, int source_row, sample_t *out)
{
    const bool is_constant = PARAMS->border == BORDER_CONSTANT;
    UNROLLED (i, SPAN) {
        const int column =
            is_constant ? left + i : border_index(left + i, SOURCE_WIDTH, PARAMS->border);
        bordered_at(f, column, source_row, BORDER_CONSTANT, &PARAMS->value, out + i * CHANNELS);
    }
}

INLINE void walk(const frame *f, int x, int y)
{
    const int left = x - PARAMS->left;
    ROLLED_FOR (int row = y; row < y + ROWS; row++) {
        const int source_row = border_index(row - PARAMS->top, SOURCE_HEIGHT, PARAMS->border);
        uint words[WORDS(SPAN * PIXEL_BYTES)];
        if (source_row >= 0 && left >= 0 && left + SPAN <= SOURCE_WIDTH) {
            A(words)(f, left, source_row, SPAN, words);
        } else {
            sample_t samples[SPAN * CHANNELS];
            border_span(f, left, source_row, samples);
            PACK(samples, SPAN * CHANNELS, words);
        }
        emit_words(f, x, row, words);
    }
}

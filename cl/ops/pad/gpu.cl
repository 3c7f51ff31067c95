#include "skeletons/gpu/source.cl"

INLINE void walk(const frame *f, int x, int y)
{
    ROLLED_FOR (int row = y; row < y + ROWS; row++) {
        uint words[WORDS(SPAN * PIXEL_BYTES)];
        bordered_words(f, x - PARAMS->left, row - PARAMS->top, SPAN, PARAMS->border, &PARAMS->value,
                       words);
        emit_words(f, x, row, words);
    }
}

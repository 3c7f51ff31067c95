#include "ops/levels/equalize/sample.cl"

INLINE void walk(const frame *f, int x, int y)
{
    ROLLED_FOR (int row = y; row < min(y + ROWS, SOURCE_HEIGHT); row++) {
        sample_t samples[SPAN * CHANNELS];
        A(span)(f, x, row, SPAN, samples);
        EACH_SPAN_SAMPLE (k)
            samples[k] = looked_up(f, samples[k], k % CHANNELS);
        emit(f, x, row, samples);
    }
}

#include "ops/levels/equalize/sample.cl"
#include "skeletons/cpu/lib.cl"

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    sample_t buffer[SPAN * CHANNELS] ALIGNED, out[SPAN * CHANNELS] ALIGNED;
    global const sample_t *tables[CHANNELS];
    EACH_CHANNEL (c)
        tables[c] = B(row)(f, c);
    for (int row = y; row < y + height; row++) {
        const A(line_t) line = A(line)(f, x, row, width, buffer);
        SCALAR_FOR (long i = 0; i < width; i++)
            EACH_CHANNEL (c) {
                const sample_t v = line[i * CHANNELS + c];
                out[i * CHANNELS + c] = c == ALPHA_CHANNEL ? v : tables[c][v];
            }
        emit(f, x, row, width, out);
    }
}

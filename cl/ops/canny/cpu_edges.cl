#include "ops/regions/forest.cl"

INLINE void walk(const frame *f, int x, int top, int width, int height)
{
    DECLARE_FOREST(self);
    ulong line[SPAN / 8 + 8] ALIGNED;
    for (int y = top; y < top + height; y++) {
        global const uchar *bits = (global const uchar *)(self.seeds + y * self.words) + x / 8;
        /* Each byte gets its own bit, which the sum carries to the top. */
        PAIRS_FOR (long i = 0; i < (x % 8 + width + 7) / 8; i++) {
            const ulong apart = bits[i] * 0x0101010101010101UL & 0x8040201008040201UL;
            line[i] = ((apart + 0x7f7f7f7f7f7f7f7fUL) >> 7 & 0x0101010101010101UL) * WHITE;
        }
        emit(f, x, y, width, (const uchar *)line + x % 8);
    }
}

#include "ops/regions/gpu/bits.cl"

INLINE void walk(const frame *f, int x, int y)
{
    DECLARE_FOREST(self);
    uint bits[ROWS];
    UNROLLED (r, ROWS)
        bits[r] = load_bits(f, self.seeds, x, y + r);
    UNROLLED (r, ROWS) {
        uint words[SPAN / 4];
        /* The first product moves each of four bits to the bottom of a byte. */
        UNROLLED_UP_TO (k, SPAN / 4, 4)
            words[k] = ((bits[r] >> 4 * k & 15) * 0x00204081 & 0x01010101) * WHITE;
        emit_words(f, x, y + r, words);
    }
}

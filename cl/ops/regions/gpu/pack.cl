/* Packs the source into the workspace. The walk covers whole words and strips. */
#include "ops/regions/gpu/bits.cl"

/* The product moves each byte's top bit into the word's highest four. */
INLINE uint nonzero_bits(uint bytes)
{
    const uint tops = (((bytes & 0x7f7f7f7f) + 0x7f7f7f7f) | bytes) & 0x80808080;
    return tops * 0x00204081 >> 28;
}

INLINE void walk(const frame *f, int x, int y)
{
    forest self;
    open_forest(f, dst_row(f, 0, 0), &self);
    uint bits[ROWS];
    UNROLLED (r, ROWS) {
        uint words[MAX_WORDS];
        A(words)(f, x < SOURCE_WIDTH ? x : 0, min(y + r, SOURCE_HEIGHT - 1), SPAN, words);
        bits[r] = 0;
        UNROLLED_UP_TO (k, SPAN / 4, 4)
            bits[r] |= nonzero_bits(words[k]) << 4 * k;
    }
    UNROLLED (r, ROWS)
        if (y + r < GEOMETRY.height)
            store_bits(f, self.pixels, x, y + r, bits[r]);
}

/* Looks each run's label up once for both rows of its strip, and blends it into vectors. */
#include "ops/regions/forest.cl"

#define PIECE (SPAN < 2048 ? SPAN : 2048)
#define PIECE_VECTORS (PIECE / 16 + 2)

/* `chosen` in the lanes whose bits are set. */
INLINE int16 blend(uint bits, int16 chosen, int16 otherwise)
{
    const int16 lanes = (int16)(1) << (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return (lanes & (int)bits) != 0 ? chosen : otherwise;
}

INLINE void paint_word(const forest *self, int strip, int word, int16 *upper, int16 *lower)
{
    const uint top = top_bits(self, strip, word), bottom = bottom_bits(self, strip, word);
    int16 low = 0, high = 0;
    FOR_RUNS (run, place, top | bottom) {
        const int16 label = label_of(self, strip, word, place);
        low = blend(run, label, low), high = blend(run >> 16, label, high);
    }
    upper[0] = blend(top, low, 0), upper[1] = blend(top >> 16, high, 0);
    lower[0] = blend(bottom, low, 0), lower[1] = blend(bottom >> 16, high, 0);
}

INLINE void walk(const frame *f, int left, int top, int width, int height)
{
    DECLARE_FOREST(self);
    int16 rows[2 * PIECE_VECTORS];
    const int tall = self.is_tall, bottom = top + height - 1;
    for (int strip = top >> tall; strip <= bottom >> tall; strip++)
        for (int x = left; x < left + width; x += PIECE) {
            const int count = min(PIECE, left + width - x), first = x / 32;
            for (int i = 0; i <= (x + count - 1) / 32 - first; i++)
                paint_word(&self, strip, first + i, rows + 2 * i, rows + PIECE_VECTORS + 2 * i);
            ROLLED_FOR (int y = max(strip << tall, top); y <= min(strip << tall | tall, bottom);
                        y++)
                emit(f, x, y, count, (const int *)(rows + (y & tall) * PIECE_VECTORS) + x % 32);
        }
}

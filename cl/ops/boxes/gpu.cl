/* In each of its rows, a work-item owns the aligned 16 bytes that hold its first one. */
#include "ops/boxes/strips.cl"

/* Bytes `from` up to `to` of an aligned unit. */
INLINE void store_part(global uchar *unit, int from, int to, const uint *words)
{
    UNROLLED (i, 4) {
        if (from <= 4 * i && to >= 4 * i + 4) {
            ((global uint *)unit)[i] = words[i];
        } else {
            UNROLLED (k, 4)
                if (from <= 4 * i + k && to > 4 * i + k)
                    unit[4 * i + k] = words[i] >> 8 * k;
        }
    }
}

INLINE void paint_unit(global uchar *row, int x, int left, int right, global const uint *pattern,
                       uint period)
{
    const int start = x - ((uint)(size_t)row & 15);
    if (start >= right || start + 16 <= left)
        return;
    /* Every period divides 48. */
    const uint phase = (uint)(start + 48) % period;
    uint words[4];
    UNROLLED (i, 4)
        words[i] = funnel(pattern[phase / 4 + i], pattern[phase / 4 + i + 1], phase % 4 * 8);
    if (start >= left && start + 16 <= right)
        *(global four_words *)(row + start) =
            (four_words)(joined_pair(words), joined_pair(words + 2));
    else
        store_part(row + start, left - start, right - start, words);
}

INLINE void walk(const frame *f, int x, int y)
{
    global const strip_tile *tile = tile_at(f, x);
    const int column = tile->left + x % TILE_BYTES, top = tile->top + y;
    const int plane_index = tile->plane, period = tile->period;
    const uint end = tile->end;
    ROLLED_FOR (uint at = tile->first; at < end; at += 4) {
        global const strip *own = strip_at(f, at);
        const int left = own->left, right = own->right, bottom = min(own->bottom, top + ROWS);
        global const uint *pattern = IN_TABLE(uint, own->pattern);
        ROLLED_FOR (int row = max(own->top, top); row < bottom; row++)
            paint_unit(tile_row(f, plane_index, row), column, left, right, pattern, period);
    }
}

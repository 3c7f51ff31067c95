/* A work-item takes a tile of SPAN x ROWS pixels. Keys alone compare much faster than keys with
   places, so it first finds the row that holds each end, and then reads that row again. */
#pragma once
#include "ops/statistics/cpu/mask.cl"
#include "ops/statistics/reduce.cl"
#include "skeletons/cpu/lib.cl"

#if SOURCE_BYTES == 1
typedef uchar short_key;
#elif SOURCE_BYTES == 2
typedef ushort short_key;
#else
typedef uint short_key;
#endif

typedef struct {
    short_key key;
    int row; /* -1 until a sample is taken */
} sighting;

/* Indexed by channel, then least or greatest. Of equal rows, the first stays. */
INLINE void sight_ends(A(line_t) line, mask_line mask, int width, int row, sighting *ends)
{
    short_key least[A(CHANNELS)], greatest[A(CHANNELS)];
    EACH_SOURCE_CHANNEL (c)
        least[c] = ~(greatest[c] = 0);
    FOLDING_FOR (long i = 0; i < width; i++)
        EACH_SOURCE_CHANNEL (c) {
            const short_key key = key_of(line[i * A(CHANNELS) + c]);
            const short_key left_out = IS_CHOSEN(mask, i) ? 0 : -1;
            const short_key low = key | left_out, high = key & ~left_out;
            least[c] = low < least[c] ? low : least[c];
            greatest[c] = high > greatest[c] ? high : greatest[c];
        }
    if (least[0] > greatest[0])
        return;
    EACH_SOURCE_CHANNEL (c) {
        if (ends[2 * c].row < 0 || least[c] < ends[2 * c].key)
            ends[2 * c] = (sighting){ least[c], row };
        if (ends[2 * c + 1].row < 0 || greatest[c] > ends[2 * c + 1].key)
            ends[2 * c + 1] = (sighting){ greatest[c], row };
    }
}

INLINE int first_column_with(short_key key, A(line_t) line, mask_line mask, int width, int channel)
{
    int first = width;
    FOLDING_FOR (int i = 0; i < width; i++) {
        const bool is_equal = key_of(line[(long)i * A(CHANNELS) + channel]) == key;
        const int column = is_equal & IS_CHOSEN(mask, i) ? i : width;
        first = column < first ? column : first;
    }
    return first;
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    a_t buffer[SPAN * A(CHANNELS)] ALIGNED;
    uchar mask_buffer[SPAN] ALIGNED;
    sighting ends[2 * A(CHANNELS)];
    UNROLLED_UP_TO (k, 2 * A(CHANNELS), 8)
        ends[k].key = 0, ends[k].row = -1;
    for (int row = 0; row < height; row++)
        sight_ends(A(line)(f, x, y + row, width, buffer), MASK_LINE(x, y + row, width, mask_buffer),
                   width, row, ends);

    global ulong *out = (global ulong *)dst_row(f, 0, y / ROWS) + x / SPAN * 2 * A(CHANNELS);
    ROLLED_FOR (int k = 0; k < 2 * A(CHANNELS); k++) {
        const int row = max(ends[k].row, 0);
        const uint key = ends[k].key;
        const int column =
            first_column_with(key, A(line)(f, x, y + row, width, buffer),
                              MASK_LINE(x, y + row, width, mask_buffer), width, k / 2);
        out[k] = ends[k].row < 0 ? NO_RANK : rank_of(k % 2 ? ~key : key, column, row);
    }
}

/* A work-item takes a tile of SPAN x ROWS pixels. Keys alone compare much faster than keys with
   places, so it first finds the row that holds each end, and then reads that row again. */
#pragma once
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
    int row;
} sighting;

/* Indexed by channel, then least or greatest. Of equal rows, the first stays. */
INLINE void sight_ends(A(line_t) line, int width, int row, sighting *ends)
{
    short_key least[A(CHANNELS)], greatest[A(CHANNELS)];
    EACH_SOURCE_CHANNEL (c)
        least[c] = greatest[c] = key_of(line[c]);
    FOLDING_FOR (long i = 0; i < width; i++)
        EACH_SOURCE_CHANNEL (c) {
            const short_key key = key_of(line[i * A(CHANNELS) + c]);
            least[c] = key < least[c] ? key : least[c];
            greatest[c] = key > greatest[c] ? key : greatest[c];
        }
    EACH_SOURCE_CHANNEL (c) {
        if (row == 0 || least[c] < ends[2 * c].key)
            ends[2 * c] = (sighting){ least[c], row };
        if (row == 0 || greatest[c] > ends[2 * c + 1].key)
            ends[2 * c + 1] = (sighting){ greatest[c], row };
    }
}

INLINE int first_column_with(short_key key, A(line_t) line, int width, int channel)
{
    int first = width;
    FOLDING_FOR (int i = 0; i < width; i++) {
        const int column = key_of(line[(long)i * A(CHANNELS) + channel]) == key ? i : width;
        first = column < first ? column : first;
    }
    return first;
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    a_t buffer[SPAN * A(CHANNELS)] ALIGNED;
    sighting ends[2 * A(CHANNELS)];
    for (int row = 0; row < height; row++)
        sight_ends(A(line)(f, x, y + row, width, buffer), width, row, ends);

    global ulong *out = (global ulong *)dst_row(f, 0, y / ROWS) + x / SPAN * 2 * A(CHANNELS);
    ROLLED_FOR (int k = 0; k < 2 * A(CHANNELS); k++) {
        const A(line_t) line = A(line)(f, x, y + ends[k].row, width, buffer);
        const uint key = ends[k].key;
        out[k] =
            rank_of(k % 2 ? ~key : key, first_column_with(key, line, width, k / 2), ends[k].row);
    }
}

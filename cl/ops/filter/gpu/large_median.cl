/* The group slices its tile into a plane for each bit of the keys. A median is then found a bit at
   a time, from the top: masks say which taps are still candidates, and counting their bits in the
   next plane says which of them stay. So a window's row costs as little as one tap. */
#include "ops/filter/rule.cl"
#include "skeletons/gpu/source.cl"
#include "skeletons/gpu/tile.cl"

#define KEY_BITS (8 * SAMPLE_BYTES)
#define ROW_PAIRS ((LARGEST_MEDIAN + 1) / 2)
#define EACH_PAIR(j, body) UNROLLED_UP_TO (j, ROW_PAIRS, 8, if (j < 4 || 2 * j < size) body)

/* A word starts at every 16th column, so that one of them holds all of any window's row. */
#define ROW_WORDS ((TILE_WIDTH + 15) / 16)
#define PLANE_WORDS ((TILE_HEIGHT + LARGEST_MEDIAN) * ROW_WORDS)

typedef union {
    uint words[CHANNELS * KEY_BITS * PLANE_WORDS];
    uchar bytes[CHANNELS * KEY_BITS * PLANE_WORDS * 4];
} bit_planes;
#define SHARED_T bit_planes

/* Eight pixels give each plane a byte, which goes into both words that hold those columns. */
INLINE void slice_pixels(const frame *f, local bit_planes *planes, int x, int y, int row,
                         int eighth)
{
    uint words[SOURCE_WORDS(8)];
    bordered_words(f, x, y, 8, PARAMS->border, &PARAMS->value, words);
    const int word = eighth / 2, first = 4 * (row * ROW_WORDS + word) + eighth % 2;
    EACH_CHANNEL (c) {
        uint keys[8];
        UNROLLED (i, 8)
            keys[i] = to_lane(source_sample(words, i * CHANNELS + c));
        ROLLED_FOR (int bit = 0; bit < KEY_BITS; bit++) {
            uint slice = 0;
            UNROLLED (i, 8)
                slice |= (keys[i] >> bit & 1) << i;
            const int at = 4 * (c * KEY_BITS + bit) * PLANE_WORDS + first;
            if (word < ROW_WORDS)
                planes->bytes[at] = slice;
            if (word > 0)
                planes->bytes[at - 2] = slice;
        }
    }
}

/* Every other row is turned by half a word, so that two rows share one. */
INLINE uint find_median(local const uint *lowest_plane, int column, int size)
{
    const uint upper = ((1u << size) - 1) << column, lower = rotate(upper, 16u);
    uint candidates[ROW_PAIRS] = { 0 }, key = 0;
    EACH_PAIR (j)
        candidates[j] = 2 * j + 1 < size ? upper | lower : upper;

    int rank = size * size / 2;
    ROLLED_FOR (int bit = KEY_BITS - 1; bit >= 0; bit--) {
        local const uint *plane = lowest_plane + bit * PLANE_WORDS;
        uint clear[ROW_PAIRS] = { 0 };
        int below = 0;
        EACH_PAIR (j) {
            const uint second = rotate(plane[(2 * j + 1) * ROW_WORDS], 16u);
            clear[j] = candidates[j] & ~((plane[2 * j * ROW_WORDS] & upper) | (second & ~upper));
            below += popcount(clear[j]);
        }
        const bool is_set = rank >= below;
        UNROLLED_UP_TO (j, ROW_PAIRS, 8)
            candidates[j] = clear[j] ^ (is_set ? candidates[j] : 0);
        rank -= is_set ? below : 0;
        key = 2 * key + is_set;
    }
    return key;
}

INLINE void walk(const frame *f, local bit_planes *planes, int x, int y)
{
    enum { EIGHTHS = 2 * ROW_WORDS + 2 };
    const int size = PARAMS->width, across = get_local_id(0) * SPAN, down = get_local_id(1) * ROWS;
    x -= head_pixels(f, y - down - GEOMETRY.gather_y);
    ROLLED_FOR (uint i = LOCAL_INDEX; i < EIGHTHS * (uint)(TILE_HEIGHT + size); i += GROUP_SIZE)
        slice_pixels(f, planes, x - across - size / 2 + i % EIGHTHS * 8,
                     y - down - size / 2 + i / EIGHTHS, i / EIGHTHS, i % EIGHTHS);
    barrier(CLK_LOCAL_MEM_FENCE);

    ROLLED_FOR (int r = 0; r < ROWS; r++) {
        local const uint *corner = planes->words + (down + r) * ROW_WORDS + across / 16;
        /* Samples are shifted in, since an index that is no constant would put them in memory. */
        sample_t out[SPAN * CHANNELS] = { 0 };
        ROLLED_FOR (uint k = 0; k < SPAN * CHANNELS; k++) {
            UNROLLED_UP_TO (i, SPAN * CHANNELS - 1, 16)
                out[i] = out[i + 1];
            const uint key = find_median(corner + k % CHANNELS * KEY_BITS * PLANE_WORDS,
                                         across % 16 + k / CHANNELS, size);
            out[SPAN * CHANNELS - 1] = from_lane(f, key);
        }
        emit(f, for_row(x, y + r), y + r, out);
    }
}

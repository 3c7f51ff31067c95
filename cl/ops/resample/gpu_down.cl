/* filter_piece: a piece of the source, filtered down. A source row is a flat run of lanes, and a
   piece starts at a multiple of PIECE less skew_of_pieces. */
#pragma once
#include "ops/resample/gpu_piece.cl"

#if READS_FLAT
#include "ops/resample/gpu_inside.cl"

INLINE int skew_of_pieces(const frame *f)
{
    return (uint)(size_t)A(row)(f, 0) / SAMPLE_BYTES % PIECE;
}

/* Whether a piece is an aligned word in every row. */
INLINE bool pieces_are_aligned(const frame *f)
{
    return A(step)(f) % PIECE_BYTES == 0;
}

/* Whether the words that hold the piece lie between the source's first sample and its last, in the
   rows that result rows y and on take. Lanes that lie past a row's ends are never used. */
INLINE bool is_inside(const frame *f, const axis *down, int start, int y)
{
    const int spill = pieces_are_aligned(f) || SAMPLE_BYTES == 4 ? 0 : 4 / SAMPLE_BYTES;
    const int length = SOURCE_WIDTH * CHANNELS;
    if (start >= spill && start + PIECE + spill <= length)
        return true;
    const int last = down->firsts[min((uint)(y + DEPTH - 1), (uint)down->count - 1)] + down->taps;
    return length >= PIECE + spill &&
           (start >= spill || down->firsts[min((uint)y, (uint)down->count - 1)] > 0) &&
           (start + PIECE + spill <= length || last < SOURCE_HEIGHT);
}

INLINE void read_piece(const frame *f, int start, int y, float *lanes)
{
    const pixel_row row = { (global uchar *)A(row)(f, y), SOURCE_WIDTH * CHANNELS, 1,
                            SAMPLE_BYTES };
    uint words[PIECE_BYTES / 4];
    load_words(&row, false, start, PIECE, words);
    EACH_PIECE_LANE (k)
        lanes[k] = to_float(from_bits(field(words, k, SAMPLE_BYTES)));
}

#else

#define skew_of_pieces(f) 0

INLINE void read_piece(const frame *f, int start, int y, float *lanes)
{
    sample_t pixels[4 * CHANNELS];
    A(span)(f, for_row(start / LANES, y), y, 4, pixels);
    EACH_PIECE_LANE (k)
        lanes[k] = lane_of(pixels + k / LANES * CHANNELS, k % LANES);
}

#endif

/* One row, from any source. */
INLINE void filter_row(const frame *f, const axis *down, int start, int y, float *sums)
{
    ROLLED_FOR (int tap = 0; tap < down->taps; tap++) {
        const float weight = weight_of(down, tap, y);
        float lanes[PIECE];
        read_piece(f, start, down->firsts[y] + tap, lanes);
        EACH_PIECE_LANE (k)
            sums[k] += WEIGHED(lanes[k], weight);
    }
}

/* A long sum takes two registers, so a wide piece takes its lanes in two passes. */
INLINE void filter_long_row(const frame *f, const axis *down, int start, int y, float *sums)
{
    enum { PASSES = PIECE > 16 ? 2 : 1 };
    float lost[PIECE] = { 0 };
    UNROLLED_UP_TO (pass, PASSES, 2)
        ROLLED_FOR (int tap = 0; tap < down->taps; tap++) {
            const float weight = weight_of(down, tap, y);
            float lanes[PIECE];
            read_piece(f, start, down->firsts[y] + tap, lanes);
            EACH_PIECE_LANE (k)
                if (k * PASSES / PIECE == pass)
                    ADD_WITHOUT_LOSS(float, sums[k], lost[k], WEIGHED(lanes[k], weight));
        }
}

INLINE void store_piece(const float *sums, local float4 *to)
{
    UNROLLED_UP_TO (q, PIECE / 4, 7)
        to[q] = (float4)(sums[4 * q], sums[4 * q + 1], sums[4 * q + 2], sums[4 * q + 3]);
}

/* The rows go `pitch` apart. */
INLINE void filter_piece(const frame *f, const axis *down, int start, int y, local float4 *to,
                         int pitch)
{
    float sums[DEPTH][PIECE];
#if READS_FLAT
    if (down->taps <= MOST_PLAIN_TAPS && is_inside(f, down, start, y)) {
        if (pieces_are_aligned(f))
            filter_inside(f, down, true, start, y, sums);
        else
            filter_inside(f, down, false, start, y, sums);
        EACH_ROW (r)
            store_piece(sums[r], to + r * pitch);
        return;
    }
#endif
    ROLLED_FOR (int r = 0; r < DEPTH; r++) {
        const int row = min((uint)(y + r), (uint)down->count - 1);
        EACH_PIECE_LANE (k)
            sums[0][k] = 0.0f;
        if (down->taps <= MOST_PLAIN_TAPS)
            filter_row(f, down, start, row, sums[0]);
        else
            filter_long_row(f, down, start, row, sums[0]);
        store_piece(sums[0], to + r * pitch);
    }
}

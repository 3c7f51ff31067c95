/* filter_piece: PIECE neighbouring lanes of the source, filtered down for DEPTH result rows. A
   source row is a flat run of lanes, and a piece starts at a multiple of PIECE less skew_of_pieces.
 */
#pragma once
#include "ops/resample/axis.cl"

#define READS_FLAT (A(IS_PLAIN) &&!SELF(HAS_ALPHA))
#define PIECE (!READS_FLAT ? 4 * LANES : TYPE_IS(u8) ? 8 : 4)
#define DEPTH (READS_FLAT ? 2 : 1)

#if READS_FLAT

INLINE int skew_of_pieces(const frame *f)
{
    return (uint)(size_t)A(row)(f, 0) / SAMPLE_BYTES % PIECE;
}

/* Whether the piece is a whole aligned word in every row. */
INLINE bool is_word(const frame *f, int start)
{
    return A(step)(f) % (PIECE * SAMPLE_BYTES) == 0 && start >= 0 &&
           start + PIECE <= SOURCE_WIDTH * CHANNELS;
}

INLINE void read_piece(const frame *f, int start, int y, bool as_word, float *lanes)
{
    const pixel_row row = { (global uchar *)A(row)(f, y), SOURCE_WIDTH * CHANNELS, 1,
                            SAMPLE_BYTES };
    uint words[PIECE * SAMPLE_BYTES / 4];
    if (as_word)
        load_aligned(row.start + start * SAMPLE_BYTES, PIECE * SAMPLE_BYTES, words);
    else
        load_words(row, 3, start, PIECE, words);
    UNROLLED_FOR (int k = 0; k < PIECE; k++)
        lanes[k] = to_float(from_bits(field(words, k, SAMPLE_BYTES)));
}

#else

#define skew_of_pieces(f) 0
#define is_word(f, start) false

INLINE void read_piece(const frame *f, int start, int y, bool as_word, float *lanes)
{
    sample_t pixels[4 * CHANNELS];
    A(span)(f, start / LANES, y, 4, pixels);
    UNROLLED_FOR (int k = 0; k < PIECE; k++)
        lanes[k] = lane_of(pixels + k / LANES * CHANNELS, k % LANES);
}

#endif

#if READS_FLAT && TYPE_IS(u8) && HAS_PTX

/* These weights are multiples of 2^-14, so integers give the same sums, and dp2a takes two rows at
   once. Floats from 512 to 1024 lie 2^-14 apart, which converts both ways with an addition. */
INLINE void add_two_rows(const uint (*rows)[PIECE / 4], const float *weights, uint *sums)
{
    const uint pair = permuted(as_uint(weights[0] + 768.0f), as_uint(weights[1] + 768.0f), 0x5410);
    UNROLLED_FOR (int k = 0; k < PIECE; k += 2) {
        const uint bytes = permuted(rows[0][k / 4], rows[1][k / 4], k % 4 ? 0x7362 : 0x5140);
        __asm__("dp2a.lo.s32.u32 %0, %1, %2, %0;" : "+r"(sums[k]) : "r"(pair), "r"(bytes));
        __asm__("dp2a.hi.s32.u32 %0, %1, %2, %0;" : "+r"(sums[k + 1]) : "r"(pair), "r"(bytes));
    }
}

INLINE void filter_words(const frame *f, const axis *down, int start, const int *ys,
                         float (*sums)[PIECE])
{
    enum { AT_ONCE = 4 };
    global const uchar *from[DEPTH];
    global const float *weight[DEPTH];
    uint fixed[DEPTH][PIECE];
    UNROLLED_FOR (int r = 0; r < DEPTH; r++) {
        from[r] = advanced(A(row)(f, 0) + start, down->firsts[ys[r]], A(step)(f));
        weight[r] = advanced(down->weights, ys[r], sizeof(float));
        UNROLLED_FOR (int k = 0; k < PIECE; k++)
            fixed[r][k] = as_uint(640.0f);
    }
    ROLLED_FOR (int left = down->taps; left > 0; left -= AT_ONCE) {
        uint rows[DEPTH][AT_ONCE][PIECE / 4] = { 0 };
        float weights[DEPTH][AT_ONCE] = { 0 };
        UNROLLED_FOR (int k = 0; k < AT_ONCE; k++)
            UNROLLED_FOR (int r = 0; r < DEPTH; r++) {
                if (k == 0 || k < left) {
                    load_aligned(from[r], PIECE, rows[r][k]);
                    weights[r][k] = *weight[r];
                }
                from[r] += (uint)A(step)(f);
                weight[r] += (uint)down->count;
            }
        UNROLLED_FOR (int k = 0; k < AT_ONCE; k += 2)
            if (k == 0 || k < left)
                UNROLLED_FOR (int r = 0; r < DEPTH; r++)
                    add_two_rows(rows[r] + k, weights[r] + k, fixed[r]);
    }
    UNROLLED_FOR (int k = 0; k < DEPTH * PIECE; k++)
        sums[k / PIECE][k % PIECE] = as_float(fixed[k / PIECE][k % PIECE]) - 640.0f;
}

#else

INLINE void filter_words(const frame *f, const axis *down, int start, const int *ys,
                         float (*sums)[PIECE])
{
    int firsts[DEPTH];
    UNROLLED_FOR (int r = 0; r < DEPTH; r++) {
        firsts[r] = down->firsts[ys[r]];
        UNROLLED_FOR (int k = 0; k < PIECE; k++)
            sums[r][k] = 0.0f;
    }
    ROLLED_FOR (int tap = 0; tap < down->taps; tap++)
        UNROLLED_FOR (int r = 0; r < DEPTH; r++) {
            float lanes[PIECE];
            read_piece(f, start, firsts[r] + tap, true, lanes);
            const float weight = weight_of(down, tap, ys[r]);
            UNROLLED_FOR (int k = 0; k < PIECE; k++)
                sums[r][k] += WEIGHED(lanes[k], weight);
        }
}

#endif

/* One row, from any source and with any number of taps. */
INLINE void filter_row(const frame *f, const axis *down, int start, int y, float *sums)
{
    float lost[PIECE];
    UNROLLED_FOR (int k = 0; k < PIECE; k++)
        sums[k] = lost[k] = 0.0f;
    const int first = down->firsts[y];
    ROLLED_FOR (int tap = 0; tap < down->taps; tap++) {
        const float weight = weight_of(down, tap, y);
        float lanes[PIECE];
        read_piece(f, start, first + tap, false, lanes);
        if (down->taps <= MOST_PLAIN_TAPS)
            UNROLLED_FOR (int k = 0; k < PIECE; k++)
                sums[k] += WEIGHED(lanes[k], weight);
        else
            UNROLLED_FOR (int k = 0; k < PIECE; k++)
                ADD_WITHOUT_LOSS(float, sums[k], lost[k], WEIGHED(lanes[k], weight));
    }
}

INLINE void store_piece(const float *sums, local float4 *to)
{
    UNROLLED_FOR (int k = 0; k < PIECE; k += 4)
        to[k / 4] = (float4)(sums[k], sums[k + 1], sums[k + 2], sums[k + 3]);
}

/* The rows go `pitch` apart. */
INLINE void filter_piece(const frame *f, const axis *down, int start, int y, local float4 *to,
                         int pitch)
{
    float sums[DEPTH][PIECE];
    if (down->taps <= MOST_PLAIN_TAPS && is_word(f, start)) {
        int ys[DEPTH];
        UNROLLED_FOR (int r = 0; r < DEPTH; r++)
            ys[r] = min((uint)(y + r), (uint)down->count - 1);
        filter_words(f, down, start, ys, sums);
        UNROLLED_FOR (int r = 0; r < DEPTH; r++)
            store_piece(sums[r], to + r * pitch);
        return;
    }
    ROLLED_FOR (int r = 0; r < DEPTH; r++) {
        filter_row(f, down, start, min((uint)(y + r), (uint)down->count - 1), sums[0]);
        store_piece(sums[0], to + r * pitch);
    }
}

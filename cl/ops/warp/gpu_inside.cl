/* Sampling straight from the source, where every tap is inside it by INSIDE_MARGIN. */
#pragma once
#include "ops/warp/taps.cl"
#include "skeletons/gpu/linear.cl"

#define ROW_WORDS WORDS(TAPS *PIXEL_BYTES)

#if TAPS == 4 && BLENDS_INTEGERS && A(IS_PLAIN)

/* Rows are read as aligned words, which spill up to three bytes. */
#define INSIDE_MARGIN (CHANNELS < 3 ? 4 - CHANNELS : 1)

/* `words` holds the bytes of four pixels, back to back. */
INLINE void cubic_add_words(const uint *words, const int *across, int down, int *sums)
{
#if HAS_PTX
    /* dp2a multiplies two bytes by two 16-bit weights. */
    int row[4] = { 0 };
    UNROLLED (pair, 2) {
        const uint weights = (across[2 * pair] & 0xffff) | across[2 * pair + 1] << 16;
        const int word = 2 * pair * CHANNELS / 4, byte = 2 * pair * CHANNELS % 4;
        UNROLLED_UP_TO (two, (CHANNELS + 1) / 2, 2) {
            const int c = 2 * two;
            const uint order = CHANNELS * 0x1010 + 0x1100 + (byte + c) * 0x1111;
            const uint bytes = CHANNELS == 1
                                   ? words[0] >> 8 * byte
                                   : permuted(words[word], words[word + (CHANNELS > 2)], order);
            __asm__("dp2a.lo.s32.u32 %0, %1, %2, %0;" : "+r"(row[c]) : "r"(weights), "r"(bytes));
            __asm__("dp2a.hi.s32.u32 %0, %1, %2, %0;"
                    : "+r"(row[c + 1])
                    : "r"(weights), "r"(bytes));
        }
    }
    EACH_CHANNEL (c)
        sums[c] += row[c] * down;
#else
    sample_t row[4 * CHANNELS];
    UNPACK(words, 4 * CHANNELS, row);
    cubic_add_row(row, across, down, sums);
#endif
}

INLINE void cubic_of_words(const uint (*rows)[ROW_WORDS], point p, sample_t *out)
{
    int across[4], down[4], sums[CHANNELS] = { 0 };
    cubic_weights(p.x.fraction, across);
    cubic_weights(p.y.fraction, down);
    UNROLLED (r, 4)
        cubic_add_words(rows[r], across, down[r], sums);
    cubic_finish(sums, p, out);
}

INLINE void sample_inside(const frame *f, point p, sample_t *out)
{
    global const uchar *from = A(row)(f, p.y.index - 1) + (p.x.index - 1) * CHANNELS;
    uint rows[4][ROW_WORDS];
    UNROLLED (r, 4)
        load_shifted(advanced(from, r, A(step)(f)), 4 * CHANNELS, 1, rows[r]);
    cubic_of_words(rows, p, out);
}

#elif TAPS == 2

#define INSIDE_MARGIN PAIR_MARGIN

INLINE void sample_inside(const frame *f, point p, sample_t *out)
{
    linear_inside(f, (tap){ p.x.index, p.x.fraction }, (tap){ p.y.index, p.y.fraction }, 1, out);
}

#elif TAPS == 1 && A(IS_PLAIN) &&PIXEL_BYTES == 3

#define INSIDE_MARGIN 1

INLINE void sample_inside(const frame *f, point p, sample_t *out)
{
    uint word;
    load_shifted(advanced(A(row)(f, p.y.index), p.x.index, 3), 3, 1, &word);
    UNPACK(&word, 3, out);
}

#else

#define INSIDE_MARGIN 0

INLINE void sample_inside(const frame *f, point p, sample_t *out)
{
    sample_t taps[TAPS][TAPS * CHANNELS];
    UNROLLED_UP_TO (k, TAPS * TAPS, 16)
        A(at)(f, p.x.index - TAPS_BEFORE + k % TAPS, p.y.index - TAPS_BEFORE + k / TAPS,
              taps[k / TAPS] + k % TAPS * CHANNELS);
    blend_taps(taps, p, out);
}

#endif

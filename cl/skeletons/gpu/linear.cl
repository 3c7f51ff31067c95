/* For walkers: linear interpolation of the source, where every tap is known to be inside it.
   `below` is 1, or 0 to use row y.index twice. */
#pragma once
#include "lib/linear.cl"

/* Packed pixels are read as aligned words, which may spill into this many on either side. */
#define PAIR_MARGIN (BLENDS_INTEGERS && A(IS_PLAIN) &&CHANNELS > 1 ? 1 + (CHANNELS == 2) : 0)

#if PAIR_MARGIN

/* `pair` holds the bytes of two pixels, back to back, and `weights` has 16 bits for each. */
INLINE uint plus_pair(uint sum, const uint *pair, uint weights, int c)
{
#if HAS_PTX
    /* The permutation brings two channels' taps together; dp2a takes either half of it. */
    const uint bytes =
        permuted(pair[0], pair[CHANNELS > 2], CHANNELS * 0x1010 + 0x1100 + c / 2 * 0x2222);
    if (c % 2 == 0)
        __asm__("dp2a.lo.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(weights), "r"(bytes));
    else
        __asm__("dp2a.hi.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(weights), "r"(bytes));
    return sum;
#else
    return sum + (field(pair, c, 1) & 0xff) * (weights & 0xffff) +
           (field(pair, CHANNELS + c, 1) & 0xff) * (weights >> 16);
#endif
}

INLINE void blend_pairs(const uint *top, const uint *bottom, uint across, uint down, sample_t *out)
{
    const uint pair = across * 0xffff + 256, product = pair * (256 - down);
    /* A weight of 65536 does not fit, but then it is the only one, and 65535 rounds to the same. */
    const uint upper = product == 0x10000 ? 0xffff : product, lower = pair * down;
    EACH_CHANNEL (c)
        out[c] = rounded_sum(plus_pair(plus_pair(0, top, upper, c), bottom, lower, c));
}

INLINE void linear_inside(const frame *f, tap x, tap y, int below, sample_t *out)
{
    global const uchar *from = advanced(A(row)(f, y.index), x.index, CHANNELS);
    uint top[2], bottom[2];
    load_shifted(from, 2 * CHANNELS, 1, top);
    load_shifted(advanced(from, below, A(step)(f)), 2 * CHANNELS, 1, bottom);
    blend_pairs(top, bottom, x.weight, y.weight, out);
}

/* Whether every row is aligned alike, and four channels lie in one word. */
INLINE bool pairs_are_aligned(const frame *f)
{
    return A(step)(f) % 4 == 0 && (CHANNELS == 3 || is_aligned(A(row)(f, 0), 4));
}

/* Whether the words that hold the pair at x lie inside their row, in every row. */
INLINE bool pair_is_inside(const frame *f, int x)
{
    if (!pairs_are_aligned(f))
        return x >= PAIR_MARGIN && x < SOURCE_WIDTH - 1 - PAIR_MARGIN;
    const int skew = (uint)(size_t)A(row)(f, 0) & 3, first = skew + x * CHANNELS;
    return (first & -4) >= skew &&
           (first + 2 * CHANNELS + 3 & -4) <= skew + SOURCE_WIDTH * CHANNELS;
}

/* linear_inside where pairs_are_aligned. All but the loads depends on the column alone. */
INLINE void linear_aligned(const frame *f, tap x, tap y, int below, sample_t *out)
{
    global const uchar *column = advanced(A(row)(f, 0), x.index, CHANNELS);
    const uint skew = CHANNELS == 4 ? 0 : (uint)(size_t)column & 3;
    uint pairs[2][2];
    UNROLLED (r, 2) {
        global const uint *words = advanced(column - skew, y.index + r * below, A(step)(f));
        const uint second = CHANNELS > 2 || skew ? words[1] : 0;
        const uint third = CHANNELS > 2 && skew == 3 ? words[2] : 0;
        pairs[r][0] = CHANNELS == 4 ? words[0] : funnel(words[0], second, 8 * skew);
        pairs[r][1] = CHANNELS == 4 ? second : funnel(second, third, 8 * skew);
    }
    blend_pairs(pairs[0], pairs[1], x.weight, y.weight, out);
}

#else

INLINE void read_tap(const frame *f, int x, int y, int right, sample_t *out)
{
#if A(IS_PLAIN)
    global const sample_t *column = advanced(A(row)(f, 0), x, PIXEL_BYTES);
    load_pixel((global const sample_t *)advanced(column, y, A(step)(f)) + right * CHANNELS, out);
#else
    A(at)(f, x + right, y, out);
#endif
}

INLINE void linear_inside(const frame *f, tap x, tap y, int below, sample_t *out)
{
    sample_t taps[2][2 * CHANNELS];
    UNROLLED (k, 4)
        read_tap(f, x.index, y.index + k / 2 * below, k % 2, taps[k / 2] + k % 2 * CHANNELS);
    blend_pixels(taps[0], taps[1], x.weight, y.weight, out);
}

#define pairs_are_aligned(f) true
#define pair_is_inside(f, x) ((x) < SOURCE_WIDTH - 1)
#define linear_aligned linear_inside

#endif

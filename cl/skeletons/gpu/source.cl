/* For walkers: runs of the source's pixels, as packed words. */
#pragma once
#include "lib/bordered.cl"

#define SOURCE_PIXEL_BYTES (A(CHANNELS) *SOURCE_BYTES)
#define SOURCE_WORDS(pixels) WORDS((pixels)*SOURCE_PIXEL_BYTES)
#define SOURCE_REQUEST(pixels) (SOURCE_WORDS(pixels) + 1)

INLINE a_t source_sample(const uint *words, int k)
{
    return TYPE_OF(A, from_bits)(field(words, k, SOURCE_BYTES));
}

/* A hint that a pixel, which may lie anywhere, is needed soon. */
INLINE void fetch_ahead(const frame *f, int x, int y)
{
#if HAS_PTX && A(IS_PLAIN)
    if ((uint)x < (uint)SOURCE_WIDTH && (uint)y < (uint)SOURCE_HEIGHT)
        __asm__ volatile("prefetch.global.L2 [%0];" ::"l"(A(row)(f, y) + x * A(CHANNELS)));
#endif
}

/* A(words) in two steps, between which a stored source's loads are on their way. */
INLINE void request_source(const frame *f, int x, int y, int count, uint *requested)
{
#if A(IS_PLAIN)
    const pixel_row row = A(pixels)(f, y);
    request_words(&row, x, count, requested);
#else
    A(words)(f, x, y, count, requested);
#endif
}

INLINE void settle_source(const frame *f, int x, int y, int count, const uint *requested,
                          uint *words)
{
#if A(IS_PLAIN)
    const pixel_row row = A(pixels)(f, y);
    settle_words(&row, x, count, requested, words);
#else
    EACH_WORD (i, SOURCE_WORDS(count))
        words[i] = requested[i];
#endif
}

/* Whether `runs` runs of `count` pixels from x on are aligned in every row, and none is cut by an
   edge. Neighbours must agree on that, or a GPU would take both ways in turn. */
INLINE bool are_whole(const frame *f, int x, int count, int runs)
{
#if A(IS_PLAIN)
    const int bytes = count * SOURCE_PIXEL_BYTES, room = SOURCE_WIDTH - x;
    const uint skew = (uint)(size_t)(A(row)(f, 0) + x * A(CHANNELS)) | A(step)(f);
    return bytes % 4 == 0 && skew % widest_unit(bytes) == 0 && x >= 0 &&
           (room >= runs * count || (room > 0 && room % count == 0));
#else
    return true;
#endif
}

/* Requests and settles one of those at once. It is junk if it lies past the right edge. */
INLINE void load_whole(const frame *f, int x, int y, int count, uint *words)
{
#if A(IS_PLAIN)
    load_aligned(advanced(A(row)(f, y), min(x, SOURCE_WIDTH - count), SOURCE_PIXEL_BYTES),
                 count * SOURCE_PIXEL_BYTES, words);
#else
    A(words)(f, x, y, count, words);
#endif
    /* Where two ways end on different words, LLVM merges the stores, and indexes at run time. */
    words[SOURCE_WORDS(count)] = 0;
}

/* Whether `count` pixels from x on are so far from the edges that load_clear may read them. */
INLINE bool are_clear(const frame *f, int x, int count)
{
    const int spill = (4 - SOURCE_BYTES + SOURCE_PIXEL_BYTES - 1) / SOURCE_PIXEL_BYTES;
    return A(IS_PLAIN) &&x >= spill && x + count + spill <= SOURCE_WIDTH;
}

INLINE void load_clear(const frame *f, int x, int y, int count, uint *words)
{
#if A(IS_PLAIN)
    load_shifted(advanced(A(row)(f, y), x, SOURCE_PIXEL_BYTES), count * SOURCE_PIXEL_BYTES,
                 SOURCE_BYTES, words);
    words[SOURCE_WORDS(count)] = 0;
#endif
}

INLINE void overwrite_source(uint *words, int count, side_of_cut side, int cut, const uint *pixel)
{
    overwrite_pixels(words, count, A(CHANNELS), SOURCE_BYTES, side, cut, pixel);
}

/* Gives the pixels of a run that lie past one edge the reflected or wrapped ones. Each turn goes a
   pixel further out, and overwrites all from there on. */
INLINE void fold_border(const frame *f, int x, int y, int count, int border, side_of_cut side,
                        uint *words)
{
    const int outward = side == FROM_CUT ? 1 : -1;
    const int first = side == FROM_CUT ? max(SOURCE_WIDTH - x, 0) : min(-x, count) - 1;
    ROLLED_FOR (int i = first; (uint)i < (uint)count; i += outward) {
        a_t pixel[A(CHANNELS)];
        uint bits[A(CHANNELS)];
        A(at)(f, border_index(x + i, SOURCE_WIDTH, border), y, pixel);
        UNROLLED (c, A(CHANNELS))
            bits[c] = TYPE_OF(A, to_bits)(pixel[c]);
        overwrite_source(words, count, side, i + (side == BEFORE_CUT), bits);
    }
}

/* Turns a run whose edges repeat into one with any border. Its row is -1 if all of it is `value`.
 */
INLINE void apply_border(const frame *f, int x, int row, int count, int border,
                         const pixel_bits *value, uint *words)
{
    if (border == BORDER_REPLICATE || (row >= 0 && x >= 0 && x <= SOURCE_WIDTH - count))
        return;
    if (border == BORDER_CONSTANT) {
        const int left = row < 0 ? count : -clamp(x, -count, 0);
        overwrite_source(words, count, BEFORE_CUT, left, value->channel);
        overwrite_source(words, count, FROM_CUT, SOURCE_WIDTH - clamp(x, -count, SOURCE_WIDTH),
                         value->channel);
    } else {
        fold_border(f, x, row, count, border, BEFORE_CUT, words);
        fold_border(f, x, row, count, border, FROM_CUT, words);
    }
}

/* `count` pixels from (x, y) on, anywhere on the plane. */
INLINE void bordered_words(const frame *f, int x, int y, int count, int border,
                           const pixel_bits *value, uint *words)
{
    const int row = border_index(y, SOURCE_HEIGHT, border);
#if A(IS_PLAIN)
    const int spill =
        (spill_of(count * SOURCE_PIXEL_BYTES, SOURCE_BYTES) + SOURCE_PIXEL_BYTES - 1) /
        SOURCE_PIXEL_BYTES;
    if (row >= 0 && x >= spill && x <= SOURCE_WIDTH - count - spill) {
        global const uchar *from = advanced(A(row)(f, row), x, SOURCE_PIXEL_BYTES);
        load_inside(from, count * SOURCE_PIXEL_BYTES, SOURCE_BYTES, words);
        return;
    }
#endif
    uint requested[MAX_WORDS];
    const int near = clamp(x, -count, SOURCE_WIDTH);
    EACH_WORD (i, SOURCE_WORDS(count))
        words[i] = 0;
    if (border != BORDER_CONSTANT || (row >= 0 && x > -count && x < SOURCE_WIDTH)) {
        request_source(f, near, row, count, requested);
        settle_source(f, near, row, count, requested, words);
    }
    apply_border(f, x, row, count, border, value, words);
}

/* Between a GPU's packed words and a rule's lanes. */
#pragma once
#include "lib/bordered.cl"

#include "ops/filter/rule.cl"

/* A paired lane holds pixel i in its low half, and pixel i + LANE_SPAN in its high half. */
#ifndef PAIRED
#define PAIRED 0
#endif
#define LANE_SPAN (SPAN >> PAIRED)
#define SPAN_LANES (LANE_SPAN * LANES)
#define EACH_SPAN_LANE(k, body) UNROLLED_UP_TO (k, SPAN_LANES, 32, body)

#define SOURCE_BYTES TYPE_OF(A, BYTES)
#define SOURCE_PIXEL_BYTES (CHANNELS * SOURCE_BYTES)
#define SOURCE_WORDS(pixels) WORDS((pixels)*SOURCE_PIXEL_BYTES)

/* Hides that x is the same for every row. Otherwise the compiler works out the masks and offsets
   of the rare paths ahead of the loop, and they take more registers than the filter. */
INLINE int for_this_row(int x)
{
#if HAS_PTX
    __asm__ volatile("" : "+r"(x));
#endif
    return x;
}

/* Selects instead of indexing, which would force the words into memory. */
INLINE void replace_pixel(uint *words, int count, int i, const a_t *pixel)
{
    UNROLLED_FOR (int k = 0; k < count * CHANNELS; k++) {
        const int word = k * SOURCE_BYTES / 4, shift = k * SOURCE_BYTES % 4 * 8;
        const uint mask = ~0u >> (32 - 8 * SOURCE_BYTES) << shift;
        const uint bits = TYPE_OF(A, to_bits)(pixel[k % CHANNELS]) << shift;
        words[word] = k / CHANNELS == i ? (words[word] & ~mask) | bits : words[word];
    }
}

/* The source's row that stands in for y, or -1 where the border's constant does. */
INLINE int source_row(const frame *f, int y)
{
    return border_index(y, SOURCE_HEIGHT, PARAMS->border);
}

INLINE void constant_words(const frame *f, int count, uint *words)
{
    UNROLLED_FOR (int k = 0; k < count * CHANNELS; k++)
        set_field(words, k, SOURCE_BYTES, PARAMS->value.channel[k % CHANNELS]);
}

/* `count` pixels of a source_row from any x on. */
INLINE void read_words(const frame *f, int x, int row, int count, uint *words)
{
    if (row < 0) {
        constant_words(f, count, words);
        return;
    }
    x = for_this_row(x);
    A(words)(f, x, row, count, words);
    /* That has repeated the edge, which only the other borders need to correct. */
    if (PARAMS->border != BORDER_REPLICATE && (x < 0 || x + count > SOURCE_WIDTH))
        ROLLED_FOR (int i = 0; i < count; i++) {
            if ((uint)(x + i) < (uint)SOURCE_WIDTH)
                continue;
            a_t pixel[CHANNELS];
            bordered_at(f, x + i, row, PARAMS->border, &PARAMS->value, pixel);
            replace_pixel(words, count, i, pixel);
        }
}

/* A work-item waits for one row at a time, which is too few to keep the memory busy. */
#define ROWS_AHEAD 4

INLINE void fetch_ahead(const frame *f, int x, int y)
{
#if HAS_PTX && A(IS_PLAIN)
    if ((uint)x < (uint)SOURCE_WIDTH && (uint)y < (uint)SOURCE_HEIGHT)
        __asm__ volatile("prefetch.global.L2 [%0];" ::"l"(A(row)(f, y) + x * CHANNELS));
#endif
}

INLINE a_t source_sample(const uint *words, int k)
{
    return TYPE_OF(A, from_bits)(field(words, k, SOURCE_BYTES));
}

/* The lane that starts at sample k. */
INLINE lane_t source_lane(const uint *words, int k)
{
#if PAIRED && HAS_PTX && SOURCE_BYTES == 1
    /* A byte that fills its half sorts just as well, and takes one instruction to put there. */
    const int high = k + SPAN_LANES;
    return permuted(words[k / 4], words[high / 4], k % 4 * 0x11 + (4 + high % 4) * 0x1100);
#elif PAIRED
    const uint high = to_lane(source_sample(words, k + SPAN_LANES));
    return to_lane(source_sample(words, k)) | high << 16;
#elif SELF(RULE) == RULE_WEIGHTED && HAS_PTX && SOURCE_BYTES == 1
    /* As the low byte of 2^23, a sample stays off the slow conversion unit. */
    return as_float(permuted(words[k / 4], 0x4b000000, 0x7440 + k % 4)) - 0x1p23f;
#else
    return to_lane(source_sample(words, k));
#endif
}

INLINE void unpack_pixel(const uint *words, int i, lane_t *lanes)
{
    EACH_CHANNEL (c)
        lanes[c] = source_lane(words, i * CHANNELS + c);
    weigh_by_alpha(lanes);
}

/* The lanes of a span that starts at pixel `first` of the words, and of `extra` pixels after it. */
INLINE void unpack_lanes(const uint *words, int first, int extra, lane_t *lanes)
{
    UNROLLED_FOR (int i = 0; i < LANE_SPAN + extra; i++)
        unpack_pixel(words, first + i, lanes + i * LANES);
}

INLINE void pack_lanes(const frame *f, const lane_t *lanes, uint *words)
{
#if PAIRED && HAS_PTX && SOURCE_BYTES == 1 && SPAN_LANES % 4 == 0
    UNROLLED_FOR (int w = 0; w < SPAN_LANES / 4; w++) {
        const uint front = permuted(lanes[4 * w], lanes[4 * w + 1], 0x6240);
        const uint back = permuted(lanes[4 * w + 2], lanes[4 * w + 3], 0x6240);
        words[w] = permuted(front, back, 0x5410);
        words[SPAN_LANES / 4 + w] = permuted(front, back, 0x7632);
    }
#else
    sample_t samples[SPAN * CHANNELS];
#if PAIRED
    UNROLLED_FOR (int k = 0; k < SPAN * CHANNELS; k++)
        samples[k] = from_lane(f, lanes[k % SPAN_LANES] >> k / SPAN_LANES * 16);
#else
    UNROLLED (i, SPAN)
        pixel_from_lanes(f, lanes + i * LANES, samples + i * CHANNELS);
#endif
    PACK(samples, SPAN * CHANNELS, words);
#endif
}

INLINE void emit_lanes(const frame *f, int x, int y, const lane_t *lanes)
{
    uint words[WORDS(SPAN * PIXEL_BYTES)];
    pack_lanes(f, lanes, words);
    emit_words(f, for_this_row(x), y, words);
}

/* Runs of pixels, packed in words as they lie in memory. Counts and sizes are constants once these
   functions are inlined. */
#pragma once

/* The most pixels that one call may ask a source for. A walker's params file may raise it. */
#ifndef MAX_SPAN
#define MAX_SPAN SPAN
#endif

#define WORDS(bytes) (((bytes) + 3) / 4)
#define MAX_WORDS (WORDS(MAX_SPAN * WIDEST_PIXEL) + 2)

/* For a count that is an argument. Every turn below the bound costs compiling time, at each call.
 */
#define EACH_BELOW(i, count, bound, body) UNROLLED_UP_TO (i, bound, 128, if (i < (count)) body)
#define EACH_WORD(i, count, body) EACH_BELOW (i, count, MAX_WORDS, body)

/* Pixels of three channels may come in groups of four samples, as YUYV's do. */
#define EACH_CHANNEL_OF(c, count, body)                                                            \
    UNROLLED_UP_TO (c, WIDEST_PIXEL < 3 ? WIDEST_PIXEL : 4, 4, if (c < (count)) body)

/* The word that starts `bits` into low and ends in high; bits is below 32. */
INLINE uint funnel(uint low, uint high, uint bits)
{
#if HAS_PTX
    uint word;
    __asm__("shf.r.wrap.b32 %0, %1, %2, %3;" : "=r"(word) : "r"(low), "r"(high), "r"(bits));
    return word;
#else
    return (uint)(((ulong)high << 32 | low) >> bits);
#endif
}

#if HAS_PTX
/* Each of the order's four hex digits, from the lowest, picks one of the eight bytes. */
INLINE uint permuted(uint low, uint high, uint order)
{
    uint bytes;
    __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(bytes) : "r"(low), "r"(high), "r"(order));
    return bytes;
}
#endif

/* Units of 8 and 16 bytes. Zink takes every vector apart, so on Mesa they are 64-bit numbers.
   NVIDIA's compiler would wait for such a load, only to take it apart. */
#if MAY_BE_MESA
#define as_two_words as_ulong
typedef ulong two_words;
typedef ulong2 four_words;
#else
#define as_two_words as_uint2
typedef uint2 two_words;
typedef uint4 four_words;
#endif

INLINE two_words joined_pair(const uint *words)
{
    return as_two_words((uint2)(words[0], words[1]));
}

INLINE void split_pair(two_words pair, uint *words)
{
    words[0] = as_uint2(pair).x, words[1] = as_uint2(pair).y;
}

/* Sample i of packed words, with junk above it. */
INLINE uint field(const uint *words, int i, int sample_bytes)
{
    return words[i * sample_bytes / 4] >> (i * sample_bytes % 4 * 8);
}

/* Fields must be set in rising order. */
INLINE void set_field(uint *words, int i, int sample_bytes, uint bits)
{
    const int word = i * sample_bytes / 4, shift = i * sample_bytes % 4 * 8;
#if HAS_PTX && HAS_GATHER
    /* One instruction in place of three, but opaque: a plain copy would no longer fold away. */
    const uint order = shift == 8 ? 0x5540 : shift == 16 ? 0x5410 : 0x4210;
    words[word] = shift == 0 ? bits : permuted(words[word], bits, order);
#else
    words[word] = shift == 0 ? bits : words[word] | bits << shift;
#endif
}

INLINE void drop_words(uint *words, int kept, int dropped, bool drops)
{
    EACH_BELOW (i, kept, MAX_WORDS + 2) {
        const uint word = words[i], further = words[i + dropped];
        words[i] = drops ? further : word;
    }
}

/* Hides that x is the same for every row y. Otherwise the compiler works out every mask and
   offset ahead of the loop, those of rare paths too, and they take more registers than the work. */
INLINE int for_row(int x, int y)
{
#if HAS_PTX
    __asm__ volatile("" : "+r"(x));
    return x;
#else
    return x + ((uint)(y + (1 << 30)) >> 31);
#endif
}

/* Between words and samples of SELF's type. `count` is a constant. */
#define UNPACK(words, count, samples)                                                              \
    UNROLLED_UP_TO (k, count, 64, (samples)[k] = from_bits(field(words, k, SAMPLE_BYTES)))
#define PACK(samples, count, words)                                                                \
    UNROLLED_UP_TO (k, count, 64, set_field(words, k, SAMPLE_BYTES, to_bits((samples)[k])))

/* A row of pixels in memory. */
typedef struct {
    global uchar *start;
    int width, channels, sample_bytes;
} pixel_row;

INLINE int pixel_bytes_of(const pixel_row *row)
{
    return row->channels * row->sample_bytes;
}

INLINE int widest_unit(int bytes)
{
    return bytes % 16 == 0 ? 16 : bytes % 8 == 0 ? 8 : 4;
}

INLINE bool is_aligned(global const void *p, int unit)
{
    return ((uint)(size_t)p & (unit - 1)) == 0;
}

/* Repeats a packed pixel for as many words as it takes to come round, and says how many. */
INLINE int repeat_pixel(uint *words, int pixel_bytes)
{
    const uint first = words[0];
    if (pixel_bytes == 3) {
        words[0] = first | first << 24;
        words[1] = first >> 8 | first << 16;
        words[2] = first >> 16 | first << 8;
    } else if (pixel_bytes == 6) {
        words[2] = first >> 16 | words[1] << 16;
        words[1] |= first << 16;
    } else if (pixel_bytes < 4) {
        words[0] = first * (pixel_bytes == 1 ? 0x01010101 : 0x00010001);
    }
    return pixel_bytes % 3 == 0 ? 3 : WORDS(pixel_bytes);
}

typedef enum { BEFORE_CUT, FROM_CUT } side_of_cut;

/* Of `count` pixels, sets those on one side of `cut` to the one whose channels are `pixel`. Masks
   do it, since an index that is not a constant would put the words in memory. */
INLINE void overwrite_pixels(uint *words, int count, int channels, int sample_bytes,
                             side_of_cut side, int cut, const uint *pixel)
{
    const int pixel_bytes = channels * sample_bytes;
    uint pattern[4];
    EACH_CHANNEL_OF (c, channels)
        set_field(pattern, c, sample_bytes, pixel[c]);
    const int period = repeat_pixel(pattern, pixel_bytes);

    EACH_WORD (i, WORDS(count * pixel_bytes)) {
        const int bits_before = clamp(8 * (cut * pixel_bytes - 4 * i), 0, 32);
        const uint from_cut =
            pixel_bytes % 4 ? (uint)(0xffffffffUL << bits_before) : -(4 * i / pixel_bytes >= cut);
        const uint mask = side == FROM_CUT ? from_cut : ~from_cut;
        words[i] = (words[i] & ~mask) | (pattern[i % period] & mask);
    }
}

/* Runs of pixels, moved as the widest aligned words that their address allows. Nothing outside a
   row is ever read or written. Counts and sizes are constants once these are inlined. */

/* The most pixels that one call may ask a source for. */
#define MAX_SPAN (2 * SPAN + 32)
#define WORDS(bytes) (((bytes) + 3) / 4)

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

#define UNPACK(words, count, samples)                                                              \
    UNROLLED_FOR (int k = 0; k < (count); k++)                                                     \
    (samples)[k] = from_bits(field(words, k, SAMPLE_BYTES))
#define PACK(samples, count, words)                                                                \
    UNROLLED_FOR (int k = 0; k < (count); k++)                                                     \
    set_field(words, k, SAMPLE_BYTES, to_bits((samples)[k]))

INLINE int widest_unit(int bytes)
{
    return bytes % 16 == 0 ? 16 : bytes % 8 == 0 ? 8 : 4;
}

INLINE bool is_aligned(global const void *p, int unit)
{
    return ((uint)(size_t)p & (unit - 1)) == 0;
}

INLINE void load_aligned(global const uchar *from, int bytes, uint *words)
{
    const int unit = widest_unit(bytes);
    UNROLLED_FOR (int i = 0; i < bytes / unit; i++) {
        if (unit == 16) {
            const uint4 v = ((global const uint4 *)from)[i];
            words[4 * i] = v.x, words[4 * i + 1] = v.y;
            words[4 * i + 2] = v.z, words[4 * i + 3] = v.w;
        } else if (unit == 8) {
            const uint2 v = ((global const uint2 *)from)[i];
            words[2 * i] = v.x, words[2 * i + 1] = v.y;
        } else {
            words[i] = ((global const uint *)from)[i];
        }
    }
}

INLINE void store_aligned(global uchar *to, int bytes, int unit, const uint *words)
{
    UNROLLED_FOR (int i = 0; i < bytes / unit; i++) {
        const uint *w = words + i * unit / 4;
        if (unit == 16)
            ((global uint4 *)to)[i] = (uint4)(w[0], w[1], w[2], w[3]);
        else if (unit == 8)
            ((global uint2 *)to)[i] = (uint2)(w[0], w[1]);
        else
            ((global uint *)to)[i] = w[0];
    }
}

/* Loads the aligned words that hold the bytes, so it spills up to 3 bytes on either side. */
INLINE void load_shifted(global const uchar *from, int bytes, int sample_bytes, uint *words)
{
    const uint skew = sample_bytes == 4 ? 0 : (uint)(size_t)from & 3;
    global const uint *aligned = (global const uint *)(from - skew);
    uint low = aligned[0];
    UNROLLED_FOR (int i = 0; i < WORDS(bytes); i++) {
        const uint high =
            i + 1 < WORDS(bytes) || (int)skew > 4 * (i + 1) - bytes ? aligned[i + 1] : 0;
        words[i] = sample_bytes == 4 ? low : funnel(low, high, 8 * skew);
        low = high;
    }
}

/* The same in pairs of words, which spill up to 7 bytes. `from` is not aligned to a pair. */
INLINE void load_shifted_pairs(global const uchar *from, int bytes, int sample_bytes, uint *words)
{
    const uint skew = (uint)(size_t)from & 7;
    uint loaded[WORDS(MAX_SPAN * 16) + 2];
    UNROLLED_FOR (int at = 0; at <= bytes; at += 8)
        load_aligned(from - skew + at, 8, loaded + at / 4);
    UNROLLED_FOR (int i = 0; i <= bytes / 4; i++) {
        const uint word = loaded[i], next = loaded[i + 1];
        loaded[i] = skew >= 4 ? next : word;
    }
    UNROLLED_FOR (int i = 0; i < bytes / 4; i++)
        words[i] = sample_bytes == 4 ? loaded[i] : funnel(loaded[i], loaded[i + 1], skew % 4 * 8);
}

INLINE uint load_sample(global const uchar *from, int sample_bytes)
{
    return sample_bytes == 1   ? *from
           : sample_bytes == 2 ? *(global const ushort *)from
                               : *(global const uint *)from;
}

INLINE void store_sample(global uchar *to, int sample_bytes, uint bits)
{
    if (sample_bytes == 1)
        *to = bits;
    else if (sample_bytes == 2)
        *(global ushort *)to = bits;
    else
        *(global uint *)to = bits;
}

/* A row of pixels in memory. */
typedef struct {
    global uchar *start;
    int width, channels, sample_bytes;
} pixel_row;

/* Pixels x to x + count - 1, where any past the row's ends repeat the edge. */
INLINE void load_words(pixel_row row, int slack, int x, int count, uint *words)
{
    const int pixel_bytes = row.channels * row.sample_bytes, bytes = count * pixel_bytes;
    const int before = x * pixel_bytes, after = (row.width - x - count) * pixel_bytes;
    global const uchar *from = row.start + before;
    const int room = min(before, after);
    /* The further apart lanes are, the more each load instruction costs the cache. */
    const bool in_pairs = bytes == 24 && !HAS_GATHER;
    const bool spills = bytes % 4 != 0 || !is_aligned(from, 4);

    if (bytes % 8 == 0 && room >= 0 && is_aligned(from, widest_unit(bytes))) {
        load_aligned(from, bytes, words);
    } else if (in_pairs && room >= max(slack, 7)) {
        load_shifted_pairs(from, bytes, row.sample_bytes, words);
    } else if (!in_pairs && bytes >= 4 && room >= (spills ? slack : 0)) {
        load_shifted(from, bytes, row.sample_bytes, words);
    } else {
        UNROLLED_FOR (int i = 0; i < count; i++) {
            from = row.start + min(max(x + i, 0), row.width - 1) * pixel_bytes;
            UNROLLED_FOR (int c = 0; c < row.channels; c++)
                set_field(words, i * row.channels + c, row.sample_bytes,
                          load_sample(from + c * row.sample_bytes, row.sample_bytes));
        }
    }
}

/* Pixels x to x + count - 1, less any past the row's ends. */
INLINE void store_words(pixel_row row, int x, int count, const uint *words)
{
    const int pixel_bytes = row.channels * row.sample_bytes, bytes = count * pixel_bytes;
    global uchar *to = row.start + x * pixel_bytes;
    const bool whole = x >= 0 && x + count <= row.width;

    if (bytes % 8 == 0 && whole && is_aligned(to, widest_unit(bytes))) {
        store_aligned(to, bytes, widest_unit(bytes), words);
    } else if (bytes % 4 == 0 && whole && is_aligned(to, 4)) {
        store_aligned(to, bytes, 4, words);
    } else {
        UNROLLED_FOR (int k = 0; k < count * row.channels; k++)
            if ((uint)(x + k / row.channels) < (uint)row.width)
                store_sample(to + k * row.sample_bytes, row.sample_bytes,
                             field(words, k, row.sample_bytes));
    }
}

/* One pixel of SELF's format; four channels come in one load where they are aligned. */
#define load_pixel(from, out)                                                                      \
    do {                                                                                           \
        global const sample_t *samples = (from);                                                   \
        uint pixel_words[4];                                                                       \
        if (CHANNELS == 4 && is_aligned(samples, 4 * SAMPLE_BYTES)) {                              \
            load_aligned((global const uchar *)samples, PIXEL_BYTES, pixel_words);                 \
            UNPACK(pixel_words, CHANNELS, out);                                                    \
        } else {                                                                                   \
            UNROLLED_FOR (int c = 0; c < CHANNELS; c++)                                            \
                (out)[c] = samples[c];                                                             \
        }                                                                                          \
    } while (0)

/* Sets pixel i of a span in a loop that is not unrolled, without forcing the span into memory. */
#define SET_PIXEL(span, i, pixel)                                                                  \
    UNROLLED_FOR (int k = 0; k < SPAN * CHANNELS; k++)                                             \
    (span)[k] = k / CHANNELS == (i) ? (pixel)[k % CHANNELS] : (span)[k]

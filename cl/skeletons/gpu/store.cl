/* Stores of runs of dst's samples. Each store of a row of work-items costs a pass over all the
   memory that they share, however little it holds, so a run goes in as few as its address allows.
 */
#pragma once
#include "skeletons/gpu/words.cl"

#define DST_SAMPLE_BYTES PASTE(dst_TYPE, _BYTES)
#define DST_CHANNELS_TOGETHER                                                                      \
    (dst_FORM == FORM_PLAIN ? dst_CHANNELS : HAS_WOVEN_CHROMA(dst_FORM) ? 2 : 1)

/* A span's samples in dst's first plane, which is the longest run. */
#define STORED_SAMPLES (SPAN * DST_CHANNELS_TOGETHER)
#define STORED_WORDS (STORED_SAMPLES * DST_SAMPLE_BYTES / 4)

INLINE void store_units(global uchar *to, int bytes, int unit, const uint *words)
{
    if (unit == 16)
        EACH_BELOW (i, bytes / 16, STORED_WORDS / 4)
            ((global four_words *)to)[i] =
                (four_words)(joined_pair(words + 4 * i), joined_pair(words + 4 * i + 2));
    else if (unit == 8)
        EACH_BELOW (i, bytes / 8, STORED_WORDS / 2)
            ((global two_words *)to)[i] = joined_pair(words + 2 * i);
    else
        EACH_BELOW (i, bytes / 4, STORED_WORDS)
            ((global uint *)to)[i] = words[i];
}

INLINE void store_aligned(global uchar *to, int bytes, const uint *words)
{
    store_units(to, bytes, widest_unit(bytes), words);
}

/* Whether the runs before and after this one are being stored with it. */
typedef struct {
    bool before, after;
} neighbours;

/* Appends the first unit of the next run to `words`, where a GPU can pass it along. */
INLINE void meet_neighbours(global uchar *to, int bytes, uint *words, neighbours *met)
{
#if HAS_PTX && NVIDIA_SM >= 70
    uint together, own_lane, joined, next_low, next_high;
    __asm__ volatile("activemask.b32 %0;" : "=r"(together));
    __asm__ volatile("mov.b32 %0, %%lanemask_eq;" : "=r"(own_lane));
#define FROM_NEXT_LANE(own, next)                                                                  \
    __asm__ volatile("shfl.sync.down.b32 %0, %1, 1, 31, %2;" : "=r"(next) : "r"(own), "r"(together))
    FROM_NEXT_LANE((uint)(ulong)to, next_low);
    FROM_NEXT_LANE((uint)((ulong)to >> 32), next_high);
    UNROLLED_UP_TO (i, widest_unit(bytes) / 4, 4)
        FROM_NEXT_LANE(words[i], words[bytes / 4 + i]);

    met->after = (together & own_lane << 1) && upsample(next_high, next_low) == (ulong)to + bytes;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                     : "=r"(joined)
                     : "r"((uint)met->after), "r"(together));
    met->before = joined << 1 & own_lane;
#else
    met->before = met->after = false;
#endif
}

/* The `bytes` of a unit that is cut short, in pieces of falling size. */
INLINE void store_tail(global uchar *to, uint bytes, int unit, uint *words)
{
    if (unit == 16) {
        if (bytes & 8)
            *(global two_words *)to = joined_pair(words);
        drop_words(words, 2, 2, bytes & 8);
    }
    if (unit >= 8) {
        if (bytes & 4)
            *(global uint *)(to + (bytes & 8)) = words[0];
        drop_words(words, 1, 1, bytes & 4);
    }
    if (DST_SAMPLE_BYTES <= 2 && bytes & 2)
        *(global ushort *)(to + (bytes & 12)) = words[0];
    if (DST_SAMPLE_BYTES == 1 && bytes & 1)
        to[bytes - 1] = words[0] >> 8 * (bytes & 2);
}

/* Whole units that start off a unit's boundary: pieces of rising size up to the first boundary,
   then aligned units, the last of which reaches into the next run. */
INLINE void store_shifted(global uchar *to, int bytes, const uint *given)
{
    const int unit = widest_unit(bytes), count = bytes / 4;
    const uint lead = -(uint)(size_t)to & (unit - DST_SAMPLE_BYTES);
    uint words[STORED_WORDS + 4] = { 0 };
    EACH_BELOW (i, count, STORED_WORDS)
        words[i] = given[i];
    neighbours met;
    meet_neighbours(to, bytes, words, &met);

    const uint head = met.before ? 0 : lead;
    if (head & 1)
        *to = words[0];
    if (head & 2)
        *(global ushort *)(to + (head & 1)) = words[0] >> 8 * (head & 1);
    if (DST_SAMPLE_BYTES < 4)
        EACH_BELOW (i, count + unit / 4 - 1, STORED_WORDS + 3)
            words[i] = funnel(words[i], words[i + 1], lead % 4 * 8);
    if (unit >= 8) {
        if (head & 4)
            *(global uint *)(to + (head & 3)) = words[0];
        drop_words(words, count + unit / 4 - 2, 1, lead & 4);
    }
    if (unit == 16) {
        if (head & 8)
            *(global two_words *)(to + (head & 7)) = joined_pair(words);
        drop_words(words, count, 2, lead & 8);
    }

    const int last = bytes - unit;
    store_units(to + lead, last, unit, words);
    if (met.after)
        store_units(to + lead + last, unit, unit, words + last / 4);
    else
        store_tail(to + lead + last, unit - lead, unit, words + last / 4);
}

/* AMD's compiler would make a vector of six words, and pick its bytes by way of memory. */
INLINE uint lone_field(const uint *words, int k)
{
    uint word = words[k * DST_SAMPLE_BYTES / 4];
#ifdef __AMDGCN__
    __asm__("" : "+v"(word));
#endif
    return word >> k * DST_SAMPLE_BYTES % 4 * 8;
}

INLINE void store_samples(global uchar *to, int length, int first, int count, const uint *words)
{
    EACH_BELOW (k, count, STORED_SAMPLES) {
        const int pixel = dst_FORM == FORM_PLAIN ? k - k % dst_CHANNELS : k;
        if ((uint)(first + pixel) < (uint)length)
            ((global dst_t *)to)[k] = PASTE(dst_TYPE, _from_bits)(lone_field(words, k));
    }
}

/* Samples `first` to `first` + `count` - 1 of a row that has `length`, less any past its ends. */
INLINE void store_run(global uchar *row, int length, int first, int count, const uint *words)
{
    const int bytes = count * DST_SAMPLE_BYTES;
    global uchar *to = row + first * DST_SAMPLE_BYTES;
    const bool in_words = bytes % 4 == 0 && first >= 0 && first + count <= length;

    if (in_words && is_aligned(to, widest_unit(bytes)))
        store_aligned(to, bytes, words);
    else if (in_words)
        store_shifted(to, bytes, words);
    else
        store_samples(to, length, for_row(first, 0), count, words);
}

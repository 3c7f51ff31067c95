/* Loads of runs of pixels, as the widest aligned words that their address allows. */
#pragma once
#include "skeletons/gpu/words.cl"

INLINE void load_units(global const uchar *from, int bytes, int unit, uint *words)
{
    if (unit == 16)
        EACH_BELOW (i, bytes / 16, (MAX_WORDS + 2) / 4) {
            const four_words v = ((global const four_words *)from)[i];
            split_pair(v.lo, words + 4 * i), split_pair(v.hi, words + 4 * i + 2);
        }
    else if (unit == 8)
        EACH_BELOW (i, bytes / 8, MAX_WORDS / 2)
            split_pair(((global const two_words *)from)[i], words + 2 * i);
    else
        EACH_WORD (i, bytes / 4)
            words[i] = ((global const uint *)from)[i];
}

INLINE void load_aligned(global const uchar *from, int bytes, uint *words)
{
    load_units(from, bytes, widest_unit(bytes), words);
}

/* Loads the aligned words that hold the bytes, so it spills up to 3 bytes on either side. */
INLINE void load_shifted(global const uchar *from, int bytes, int sample_bytes, uint *words)
{
    const uint skew = sample_bytes == 4 ? 0 : (uint)(size_t)from & 3;
    global const uint *aligned = (global const uint *)(from - skew);
    uint low = aligned[0];
    EACH_WORD (i, WORDS(bytes)) {
        const uint high =
            i + 1 < WORDS(bytes) || (int)skew > 4 * (i + 1) - bytes ? aligned[i + 1] : 0;
        words[i] = sample_bytes == 4 ? low : funnel(low, high, 8 * skew);
        low = high;
    }
}

/* load_shifted in the widest units, for lanes that lie so far apart that each load costs the cache
   several turns. It spills up to a whole unit. */
INLINE void load_shifted_units(global const uchar *from, int bytes, int sample_bytes, uint *words)
{
    const int unit = widest_unit(bytes);
    const uint skew = (uint)(size_t)from & (unit - 1);
    uint loaded[MAX_WORDS + 2];
    load_units(from - skew, bytes + unit, unit, loaded);
    if (unit == 16)
        drop_words(loaded, bytes / 4 + 2, 2, skew & 8);
    if (unit >= 8)
        drop_words(loaded, bytes / 4 + 1, 1, skew & 4);
    EACH_WORD (i, bytes / 4)
        words[i] = sample_bytes == 4 ? loaded[i] : funnel(loaded[i], loaded[i + 1], skew % 4 * 8);
}

/* Whether neighbouring work-items' runs lie far enough apart for load_shifted_units to pay. */
INLINE bool takes_units(int bytes, int sample_bytes)
{
    return HAS_GATHER ? sample_bytes == 4 && bytes % 16 == 0 && bytes >= 64 : bytes == 24;
}

/* How many bytes load_inside may read on either side of a run. */
INLINE int spill_of(int bytes, int sample_bytes)
{
    return takes_units(bytes, sample_bytes) ? widest_unit(bytes) : 4 - sample_bytes;
}

INLINE void load_unaligned(global const uchar *from, int bytes, int sample_bytes, uint *words)
{
    if ((!HAS_GATHER || MAX_WORDS > 16) && takes_units(bytes, sample_bytes))
        load_shifted_units(from, bytes, sample_bytes, words);
    else
        load_shifted(from, bytes, sample_bytes, words);
}

INLINE void load_inside(global const uchar *from, int bytes, int sample_bytes, uint *words)
{
    if (bytes % 8 == 0 && is_aligned(from, widest_unit(bytes)))
        load_aligned(from, bytes, words);
    else
        load_unaligned(from, bytes, sample_bytes, words);
}

INLINE uint load_sample(global const uchar *from, int sample_bytes)
{
    return sample_bytes == 1   ? *from
           : sample_bytes == 2 ? *(global const ushort *)from
                               : *(global const uint *)from;
}

/* A run that starts anywhere is read in two steps, so that several can be on their way at once.
   request_words asks for the aligned words that hold it and lie wholly inside the row. */
#define REQUESTED_WORDS(bytes, sample_bytes) WORDS((bytes) + 4 - (sample_bytes))

INLINE int skew_at(const pixel_row *row, int x)
{
    return row->sample_bytes == 4 ? 0 : ((uint)(size_t)row->start + x * pixel_bytes_of(row)) & 3;
}

INLINE void request_words(const pixel_row *row, int x, int count, uint *requested)
{
    const int pixel_bytes = pixel_bytes_of(row), first = x * pixel_bytes - skew_at(row, x);
    const uint whole_starts = max(row->width * pixel_bytes - 3, 0);
    global const uint *aligned = (global const uint *)(row->start + first);
    EACH_WORD (i, REQUESTED_WORDS(count * pixel_bytes, row->sample_bytes))
        requested[i] = (uint)(first + 4 * i) < whole_starts ? aligned[i] : 0;
}

/* Loads the pixels at one end of the row that have `shared` bytes in a word with what lies outside
   it, from the inmost on, and repeats the last. */
INLINE void repeat_edge(const pixel_row *row, int x, int count, side_of_cut side, int shared,
                        uint *words)
{
    const int pixel_bytes = pixel_bytes_of(row);
    const bool fits_a_pixel = pixel_bytes + row->sample_bytes >= 4;
    ROLLED_FOR (int inward = fits_a_pixel ? 0 : max(shared - 1, 0) / pixel_bytes; inward >= 0;
                inward--) {
        const int column = side == FROM_CUT ? row->width - 1 - inward : inward;
        global const uchar *from = row->start + clamp(column, 0, row->width - 1) * pixel_bytes;
        uint pixel[4];
        EACH_CHANNEL_OF (c, row->channels)
            pixel[c] = load_sample(from + c * row->sample_bytes, row->sample_bytes);
        overwrite_pixels(words, count, row->channels, row->sample_bytes, side,
                         column - x + (side == BEFORE_CUT), pixel);
    }
}

/* Makes pixels x to x + count - 1 of what was requested. Any past the row's ends repeat the edge.
   The two arrays may be one. */
INLINE void settle_words(const pixel_row *row, int x, int count, const uint *requested, uint *words)
{
    const int pixel_bytes = pixel_bytes_of(row), bytes = count * pixel_bytes;
    const int skew = skew_at(row, x);
    EACH_WORD (i, WORDS(bytes)) {
        const uint high = i + 1 < REQUESTED_WORDS(bytes, row->sample_bytes) ? requested[i + 1] : 0;
        words[i] = row->sample_bytes == 4 ? requested[i] : funnel(requested[i], high, 8 * skew);
    }
    const int tail = skew_at(row, row->width);
    if (x * pixel_bytes < skew)
        repeat_edge(row, x, count, BEFORE_CUT, -skew_at(row, 0) & 3, words);
    if ((row->width - x - count) * pixel_bytes < tail)
        repeat_edge(row, x, count, FROM_CUT, tail, words);
}

INLINE void load_by_samples(const pixel_row *row, int x, int count, uint *words)
{
    EACH_BELOW (i, count, MAX_SPAN) {
        global const uchar *from =
            row->start + clamp(x + i, 0, row->width - 1) * pixel_bytes_of(row);
        EACH_CHANNEL_OF (c, row->channels)
            set_field(words, i * row->channels + c, row->sample_bytes,
                      load_sample(from + c * row->sample_bytes, row->sample_bytes));
    }
}

/* Pixels x to x + count - 1, where any past the row's ends repeat the edge. Nothing outside the
   row is read, nor, if it `is_being_written`, outside the run, which must then meet the row. */
INLINE void load_words(const pixel_row *row, bool is_being_written, int x, int count, uint *words)
{
    const int pixel_bytes = pixel_bytes_of(row), bytes = count * pixel_bytes;
    const int before = x * pixel_bytes, after = (row->width - x - count) * pixel_bytes;
    global const uchar *from = row->start + before;
    const int room = min(before, after), spare = is_being_written ? min(room, 0) : room;
    const bool spills =
        bytes % 4 != 0 || !is_aligned(from, 4) || takes_units(bytes, row->sample_bytes);

    if (bytes % 8 == 0 && room >= 0 && is_aligned(from, widest_unit(bytes))) {
        load_aligned(from, bytes, words);
    } else if (spare >= (spills ? spill_of(bytes, row->sample_bytes) : 0)) {
        load_unaligned(from, bytes, row->sample_bytes, words);
    } else if (!HAS_GATHER && !HAS_TERMINAL) {
        /* With no walker to hold up, the way that takes the fewest registers is the best. */
        load_by_samples(row, x, count, words);
    } else {
        x = for_row(x, 0);
        const int first = is_being_written ? max(x, 0) : 0;
        const int end = is_being_written ? min(x + count, row->width) : row->width;
        const pixel_row readable = { row->start + first * pixel_bytes, end - first, row->channels,
                                     row->sample_bytes };
        uint requested[MAX_WORDS];
        request_words(&readable, x - first, count, requested);
        settle_words(&readable, x - first, count, requested, words);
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
            UNROLLED (c, CHANNELS, (out)[c] = samples[c])                                          \
        }                                                                                          \
    } while (0)

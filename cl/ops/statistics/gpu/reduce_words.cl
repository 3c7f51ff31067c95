/* How a reduction reads a stored, interleaved source: as words, several spans at a time. */
#pragma once
#include "ops/statistics/gpu/span.cl"
#include "skeletons/gpu/source.cl"

/* The pixels of the lanes that run in step. */
#define WARP_SPAN ((GROUP_WIDTH < 32 ? GROUP_WIDTH : 32) * SPAN)

INLINE void take_packed(const frame *f, const uint *words, int index, int inside, tally_t *tally)
{
    a_t samples[SPAN_SAMPLES];
    UNROLLED_UP_TO (k, SPAN_SAMPLES, 64)
        samples[k] = source_sample(words, k);
    take_span(f, samples, index, inside, tally);
}

/* Takes spans `first` to `end` - 1, which are clear of the row's ends. */
INLINE void take_inner_spans(const frame *f, global const uchar *from, int stride, bool in_units,
                             int first, int end, tally_t *tally)
{
    ROLLED_FOR (; first < end; first += LOADS_AT_ONCE) {
        uint words[LOADS_AT_ONCE][SPAN_BYTES / 4];
        if (in_units)
            EACH_LOAD (n)
                load_aligned(advanced(from, min(first + n, end - 1), stride), SPAN_BYTES, words[n]);
        else
            EACH_LOAD (n)
                load_shifted_units(advanced(from, min(first + n, end - 1), stride), SPAN_BYTES,
                                   SOURCE_BYTES, words[n]);
        EACH_LOAD (n)
            if (first + n < end)
                take_packed(f, words[n], first + n, SPAN, tally);
    }
}

/* A span from anywhere in its row, in two steps. A short one goes pixel by pixel. */
#if SPAN_SAMPLES <= 12

#define EDGE_LOADS (SPAN_SAMPLES <= 4 ? 8 : HAS_MANY_REGISTERS ? 4 : 2)
typedef a_t edge_span[SPAN_SAMPLES];

INLINE void request_edge(const frame *f, int2 at, a_t *samples)
{
    UNROLLED (i, SPAN)
        A(at)(f, min(at.x + i, SOURCE_WIDTH - 1), at.y, samples + i * A(CHANNELS));
}

INLINE void take_edge(const frame *f, int2 at, a_t *samples, int index, int inside, tally_t *tally)
{
    take_span(f, samples, index, inside, tally);
}

#else

#define EDGE_LOADS (SPAN_BYTES <= 16 ? 4 : 2)
typedef uint edge_span[SPAN_BYTES / 4 + 1];

INLINE void request_edge(const frame *f, int2 at, uint *words)
{
    request_source(f, for_row(at.x, at.y), at.y, SPAN, words);
}

INLINE void take_edge(const frame *f, int2 at, uint *words, int index, int inside, tally_t *tally)
{
    settle_source(f, for_row(at.x, at.y), at.y, SPAN, words, words);
    take_packed(f, words, index, inside, tally);
}

#endif

/* Takes spans `first` to `end` - 1. Span `count` stands for span 0. */
INLINE void take_edge_spans(const frame *f, int2 start, int2 step, int first, int end, int count,
                            tally_t *tally)
{
    ROLLED_FOR (; first < end; first += EDGE_LOADS) {
        edge_span spans[EDGE_LOADS];
        int2 at[EDGE_LOADS];
        UNROLLED_UP_TO (n, EDGE_LOADS, 8) {
            const int index = min(first + n, end - 1);
            at[n] = start + step * (index < count ? index : 0);
            request_edge(f, at[n], spans[n]);
        }
        UNROLLED_UP_TO (n, EDGE_LOADS, 8)
            take_edge(f, at[n], spans[n], first + n, first + n < end ? SOURCE_WIDTH - at[n].x : 0,
                      tally);
    }
}

/* Takes `count` spans that lie `step` apart and start inside the source. Along a row, their order
   and places mean nothing. */
INLINE void take_spans(const frame *f, int2 start, int2 step, int count, tally_t *tally)
{
    if (count <= 0)
        return;
    const int unit = widest_unit(SPAN_BYTES), pixel_bytes = SPAN_BYTES / SPAN;
    const int stride = step.x * pixel_bytes + step.y * A(step)(f);
    global const uchar *from = advanced(A(row)(f, start.y), start.x, pixel_bytes);
    const bool in_units = is_aligned(from, unit) && stride % unit == 0;
    const int spill = in_units ? 0 : (unit + pixel_bytes - 1) / pixel_bytes;
    const int last = SOURCE_WIDTH - SPAN - spill;

    int first = 0, end;
    if (step.x) {
        end = start.x <= last ? min(count, (last - start.x) / step.x + 1) : 0;
        first = end > 0 && start.x < spill;
    } else {
        /* A lane that walks down an edge takes its neighbours along, or they would run both loops.
         */
        const int left = start.x & -WARP_SPAN;
        const int right = min(left + WARP_SPAN - 1, SOURCE_WIDTH - 1) & -SPAN;
        end = left < spill || right > last ? 0 : count;
    }
    take_inner_spans(f, from, stride, in_units, first, end, tally);
    take_edge_spans(f, start, step, end, count + first, count, tally);
}

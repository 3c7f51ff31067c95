/* Hands a span of the source to a reduction's walker, which has defined tally_t, and
   void tally_take(const frame *f, tally_t *tally, int i, int channel, a_t v, uint place)
   for a sample of the span's pixel i. */
#pragma once
#include "ops/statistics/reduce.cl"

#define SPAN_SAMPLES (SPAN * A(CHANNELS))
#define SPAN_BYTES (SPAN_SAMPLES * SOURCE_BYTES)

/* Work-items are few, so each must keep several loads in flight to fill the memory bus. */
#define LOADS_AT_ONCE                                                                              \
    (!A(IS_PLAIN)                             ? 1                                                  \
     : HAS_MASK                               ? (SPAN_BYTES <= 16 ? 2 : 1)                         \
     : SPAN_BYTES <= 12                       ? 8                                                  \
     : SPAN_BYTES <= 16 || HAS_MANY_REGISTERS ? 4                                                  \
                                              : 2)
#define EACH_LOAD(n, body) UNROLLED_UP_TO (n, LOADS_AT_ONCE, 8, body)

INLINE void take_pixel(const frame *f, const a_t *samples, int index, int i, tally_t *tally)
{
    EACH_SOURCE_CHANNEL (c)
        tally_take(f, tally, i, c, samples[i * A(CHANNELS) + c], index << 4 | i);
}

/* Takes the first `inside` pixels of the work-item's `index`th span. */
INLINE void take_span(const frame *f, const a_t *samples, int index, int inside, tally_t *tally)
{
    UNROLLED (i, SPAN)
        if (i < inside)
            take_pixel(f, samples, index, i, tally);
}

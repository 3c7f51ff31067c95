/* How a work-item of a reduction reads. The including file first defines tally_t, and
   void tally_take(const frame *f, tally_t *tally, int i, int channel, a_t v, uint place)
   for a sample of the span's pixel i. */

#define GROUP_SIZE (GROUP_WIDTH * GROUP_HEIGHT)
#define LOCAL_INDEX ((int)get_local_id(1) * GROUP_WIDTH + (int)get_local_id(0))
#define SPAN_SAMPLES (SPAN * A(CHANNELS))
#define SPAN_BYTES (SPAN_SAMPLES * SOURCE_BYTES)

/* Work-items are few, so each must keep several loads in flight to fill the memory bus. */
#define LOADS_AT_ONCE (SPAN_BYTES <= 12 ? 8 : 4)
#define SPANS_AT_ONCE (SPAN == 1 && A(IS_PLAIN) ? LOADS_AT_ONCE : 1)

/* Takes the first `inside` pixels of the work-item's `index`th span. */
INLINE void take_span(const frame *f, const a_t *samples, int index, int inside, tally_t *tally)
{
    UNROLLED (i, SPAN)
        if (i < inside)
            EACH_SOURCE_CHANNEL (c)
                tally_take(f, tally, i, c, samples[i * A(CHANNELS) + c], index << 4 | i);
}

#if SPAN > 1 && A(IS_PLAIN)
#include "ops/statistics/gpu/reduce_words.cl"
#else

/* Takes `count` spans that lie `step` apart and start inside the source. */
INLINE void take_spans(const frame *f, int2 start, int2 step, int count, tally_t *tally)
{
    ROLLED_FOR (int first = 0; first < count; first += SPANS_AT_ONCE) {
        a_t samples[SPANS_AT_ONCE][SPAN_SAMPLES];
        UNROLLED_FOR (int n = 0; n < SPANS_AT_ONCE; n++) {
            const int2 at = start + step * min(first + n, count - 1);
#if SPAN == 1
            A(at)(f, at.x, at.y, samples[n]);
#else
            A(span)(f, at.x, at.y, SPAN, samples[n]);
#endif
        }
        UNROLLED_FOR (int n = 0; n < SPANS_AT_ONCE; n++) {
            const int inside =
                SPAN == 1 ? first + n < count : SOURCE_WIDTH - (start.x + step.x * first);
            take_span(f, samples[n], first + n, inside, tally);
        }
    }
}

#endif

/* The same for up to `rows` spans, one below the other, from anywhere. */
INLINE void take_rows(const frame *f, int x, int y, int rows, tally_t *tally)
{
    const int count = x < SOURCE_WIDTH ? min(rows, SOURCE_HEIGHT - y) : 0;
    take_spans(f, (int2)(x, y), (int2)(0, 1), count, tally);
}

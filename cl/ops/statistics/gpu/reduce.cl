/* How a work-item of a reduction reads. */
#pragma once
#include "ops/statistics/gpu/span.cl"
#include "skeletons/gpu/group.cl"

#if HAS_MASK
#include "ops/statistics/gpu/reduce_masked.cl"
#elif SPAN > 1 && A(IS_PLAIN)
#include "ops/statistics/gpu/reduce_words.cl"
#else

/* Takes `count` spans that lie `step` apart and start inside the source. */
INLINE void take_spans(const frame *f, int2 start, int2 step, int count, tally_t *tally)
{
    ROLLED_FOR (int first = 0; first < count; first += LOADS_AT_ONCE) {
        a_t samples[LOADS_AT_ONCE][SPAN_SAMPLES];
        EACH_LOAD (n) {
            const int2 at = start + step * min(first + n, count - 1);
            if (SPAN == 1)
                A(at)(f, at.x, at.y, samples[n]);
            else
                A(span)(f, at.x, at.y, SPAN, samples[n]);
        }
        EACH_LOAD (n) {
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

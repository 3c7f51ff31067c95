/* How a reduction reads a source and its mask. */
#pragma once
#include "ops/statistics/gpu/span.cl"
#include "skeletons/gpu/source.cl"

/* Takes `count` spans that lie `step` apart and start inside the source. */
INLINE void take_spans(const frame *f, int2 start, int2 step, int count, tally_t *tally)
{
    ROLLED_FOR (int first = 0; first < count; first += LOADS_AT_ONCE) {
        uint words[LOADS_AT_ONCE][SOURCE_WORDS(SPAN)], masks[LOADS_AT_ONCE][WORDS(SPAN)];
        EACH_LOAD (n) {
            const int2 at = start + step * min(first + n, count - 1);
            A(words)(f, at.x, at.y, SPAN, words[n]);
            B(words)(f, at.x, at.y, SPAN, masks[n]);
        }
        EACH_LOAD (n) {
            const int inside =
                first + n < count ? SOURCE_WIDTH - (start.x + step.x * (first + n)) : 0;
            a_t samples[SPAN_SAMPLES];
            UNROLLED_UP_TO (k, SPAN_SAMPLES, 64)
                samples[k] = source_sample(words[n], k);
            UNROLLED (i, SPAN)
                if (i < inside && (uchar)field(masks[n], i, 1))
                    take_pixel(f, samples, first + n, i, tally);
        }
    }
}

/* A work-item's span of a band, which is ROWS rows. */
#pragma once
#include "skeletons/gpu/source.cl"

#define SPAN_SAMPLES (SPAN * A(CHANNELS))
#define EACH_COLUMN(k, body) UNROLLED_UP_TO (k, SPAN_SAMPLES, 8, body)

typedef struct {
    uint words[ROWS][SOURCE_REQUEST(SPAN)];
} band_span;

/* Past the source's edges come repeats, which only reach sums that are not stored. */
INLINE void load_band(const frame *f, int x, int top, band_span *out)
{
    x = min(x, (SOURCE_WIDTH - 1) & -SPAN);
    UNROLLED (r, ROWS)
        request_source(f, x, min(top + r, SOURCE_HEIGHT - 1), SPAN, out->words[r]);
    UNROLLED (r, ROWS) {
        const int y = min(top + r, SOURCE_HEIGHT - 1);
        settle_source(f, for_row(x, y), y, SPAN, out->words[r], out->words[r]);
    }
}

INLINE void add_row(const uint *words, const int *digits, column_t *columns)
{
    EACH_COLUMN (k)
        columns[k] += term_of(source_sample(words, k), digits[k % A(CHANNELS)]);
}

/* Row b of dst is the sum of each column above band b. A group takes a narrow strip from top to
   bottom, and each of its rows a run of bands. */
#include "ops/integral/gpu/band.cl"

typedef struct {
    column_t runs[GROUP_HEIGHT][GROUP_WIDTH * SPAN_SAMPLES];
} strip;
#define SHARED_T strip

INLINE void walk(const frame *f, local strip *shared, int x, int unused_y)
{
    DECLARE_DIGITS(digits, B);
    const int run = get_local_id(1), own = get_local_id(0) * SPAN_SAMPLES;
    const int each = x < SOURCE_WIDTH ? (PARAMS->bands + GROUP_HEIGHT - 1) / GROUP_HEIGHT : 0;
    const int first = run * each, end = min(first + each, PARAMS->bands);

    column_t columns[SPAN_SAMPLES] = { 0 };
    ROLLED_FOR (int band = first; band < end; band++) {
        band_span span;
        load_band(f, x, band * ROWS, &span);
        EACH_COLUMN (k)
            ((global column_t *)dst_row(f, 0, band))[x * A(CHANNELS) + k] = columns[k];
        UNROLLED (r, ROWS)
            add_row(span.words[r], digits, columns);
    }
    EACH_COLUMN (k)
        shared->runs[run][own + k] = columns[k];
    barrier(CLK_LOCAL_MEM_FENCE);

    column_t above[SPAN_SAMPLES] = { 0 };
    ROLLED_FOR (int earlier = 0; earlier < run; earlier++)
        EACH_COLUMN (k)
            above[k] += shared->runs[earlier][own + k];
    ROLLED_FOR (int band = first; band < end; band++)
        EACH_COLUMN (k)
            ((global column_t *)dst_row(f, 0, band))[x * A(CHANNELS) + k] += above[k];
}

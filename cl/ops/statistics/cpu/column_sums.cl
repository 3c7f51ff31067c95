/* A work-item takes SPAN columns of one band. Each band has a row of dst, and the host joins them.
 */
#pragma once
#include "ops/statistics/cpu/strands.cl"
#include "ops/statistics/reduce.cl"
#include "skeletons/cpu/lib.cl"

INLINE void walk(const frame *f, int x, int band, int width, int unused_height)
{
    const int y = band * PARAMS->band_rows;
    strand_row columns ALIGNED;
    strands_start(&columns, width * A(CHANNELS));
    take_columns(f, x, y, width, min(PARAMS->band_rows, SOURCE_HEIGHT - y), &columns);

    global total *out = (global total *)dst_row(f, 0, band) + x * A(CHANNELS);
    VECTOR_FOR (long k = 0; k < width * A(CHANNELS); k++) {
        uint strand[STRAND_WORDS];
        strand_get(&columns, k, strand);
        out[k] = strand_total(strand, 0, 0);
    }
}

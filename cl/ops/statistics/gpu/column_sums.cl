/* A group takes a narrow strip from top to bottom, a band for each of its rows. */
#define KEPT_COLUMNS SPAN
#include "ops/statistics/gpu/strands.cl"

#define STRIP_SAMPLES (GROUP_WIDTH * SPAN_SAMPLES)

typedef struct {
    uint strands[GROUP_HEIGHT][STRAND_WORDS][STRIP_SAMPLES];
} strip;
#define SHARED_T strip

INLINE total band_total(local const strip *shared, int band, int k)
{
    uint strand[STRAND_WORDS];
    EACH_STRAND_WORD (w)
        strand[w] = shared->strands[band][w][k];
    return strand_total(strand, 0, 0);
}

INLINE void walk(const frame *f, local strip *shared, int x, int band)
{
    tally_t tally;
    tally_start(&tally);
    take_rows(f, x, band * PARAMS->band_rows, PARAMS->band_rows, &tally);
    UNROLLED_UP_TO (k, SPAN_SAMPLES, 64)
        EACH_STRAND_WORD (w)
            shared->strands[band][w][get_local_id(0) * SPAN_SAMPLES + k] = tally.strands[k][w];
    barrier(CLK_LOCAL_MEM_FENCE);

    const int first = (int)get_group_id(0) * STRIP_SAMPLES;
    const int count = min(STRIP_SAMPLES, SOURCE_WIDTH * A(CHANNELS) - first);
    ROLLED_FOR (int k = LOCAL_INDEX; k < count; k += GROUP_SIZE) {
        total sum = band_total(shared, 0, k);
        ORDERED_FOR (int below = 1; below < PARAMS->bands; below++)
            sum = total_join(sum, band_total(shared, below, k));
        ((global total *)dst_row(f, 0, 0))[first + k] = sum;
    }
}

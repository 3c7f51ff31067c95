/* A work-item's strands: one for each channel or, with KEPT_COLUMNS as SPAN, for each column too.
 */

#define STRAND_COUNT (KEPT_COLUMNS * A(CHANNELS))

typedef struct {
    uint strands[STRAND_COUNT][STRAND_WORDS];
} tally_t;

INLINE void tally_start(tally_t *tally)
{
    UNROLLED_UP_TO (k, STRAND_COUNT, 64)
        strand_start(tally->strands[k]);
}

INLINE void tally_take(const frame *f, tally_t *tally, int i, int channel, a_t v, uint place)
{
    strand_take(tally->strands[i % KEPT_COLUMNS * A(CHANNELS) + channel], v, place);
}

#include "ops/statistics/gpu/reduce.cl"

/* Joins `count` pixels of totals into the first. The whole group calls this; `index` is a
   work-item's place among the `helpers` that share these totals. */
INLINE void join_by_halving(local total *totals, int count, int index, int helpers)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    ROLLED_FOR (int apart = count / 2 * A(CHANNELS); apart >= A(CHANNELS); apart /= 2) {
        ROLLED_FOR (int k = index; k < apart; k += helpers)
            totals[k] = total_join(totals[k], totals[k + apart]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

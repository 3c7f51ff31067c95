/* What reductions share. A reduction's stage says how to fold samples, and its walker in which
   order:

       a strand is STRAND_WORDS words, the running state for a few samples of one channel
       void strand_start(uint *strand)
       void strand_take(uint *strand, a_t v, uint place)     place is row << 4 | column
       total strand_total(const uint *strand, int x, int y)  place 0 is at (x, y) in the tile
       total total_join(total first, total second)

   The host, or a kernel of finish/, folds the totals that the walker stores. Only a GPU's walker
   gives places. With HAS_MASK, the second input says which pixels to take; sums need none, since
   they take zeros in place of the others. */
#pragma once

#define SOURCE_IS_FLOAT TYPE_OF(A, IS_FLOAT)
#define SOURCE_IS_S32 (TYPE_OF(A, ID) == s32_ID)
#define HAS_MASK SELF(HAS_MASK)
#define SOURCE_SIGN (1u << (8 * SOURCE_BYTES - 1))
#define EACH_SOURCE_CHANNEL(c, body) UNROLLED (c, A(CHANNELS), body)
#define EACH_STRAND_WORD(w, body) UNROLLED_UP_TO (w, STRAND_WORDS, 6, body)

/* The order of a float sum, with twins in src/ops/reduce.h. A tile's columns are its strands, a
   row's strands take every ROW_STRANDS-th pixel, and both are joined by halving. A column's strands
   are its bands, joined from the top. */
#define TILE_WIDTH 256
#define ROW_STRANDS 64

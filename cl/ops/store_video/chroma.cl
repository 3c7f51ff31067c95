/* Stores Y, U, V pixels in a layout whose blocks share chroma. A block that is cut short repeats
   its last column or row. */
#pragma once

#define BLOCK_ROWS (SHARES_ROWS(dst_FORM) ? 2 : 1)

/* These follow the block's first pixel, so that a copy keeps them. */
#define LOW_BITS LOW_BITS_OF(dst_FORM, SAMPLE_BYTES)

#if SAMPLE_BYTES == 1
typedef ushort chroma_sum;
#else
typedef uint chroma_sum;
#endif

/* What a row adds to a chroma sample: its two pixels, or if the sample lies on the first of them,
   that and its neighbours as 1, 2, 1. */
INLINE chroma_sum chroma_share(sample_t before, sample_t first, sample_t second)
{
    const chroma_sum pair = (first >> LOW_BITS) + (second >> LOW_BITS);
    return SELF(CO_SITED) ? pair + (first >> LOW_BITS) + (before >> LOW_BITS) : pair;
}

/* The mean, rounded to even. A block of one row counts that row twice. */
INLINE sample_t chroma_of(chroma_sum top_share, chroma_sum bottom_share, sample_t first)
{
    enum { SHIFT = SELF(CO_SITED) ? 3 : 2 };
    const chroma_sum sum = top_share + bottom_share;
    const chroma_sum mean =
        (chroma_sum)(sum + (1 << (SHIFT - 1)) - 1 + (sum >> SHIFT & 1)) >> SHIFT;
    return mean << LOW_BITS | (first & ((1 << LOW_BITS) - 1));
}

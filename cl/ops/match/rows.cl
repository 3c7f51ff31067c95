/* What the two passes along rows share. */
#pragma once
#include "ops/match/fft.cl"

#define ROW_LANE_BITS (PARAMS->row_bits - VECTOR_BITS)
#define ROW_POINTS (1 << (PARAMS->width_bits + ROW_LANE_BITS))

/* A job's row of the spectra, and its first row within the tile. */
INLINE int spectrum_of(const frame *f, int job)
{
    return job >> (PARAMS->height_bits - PARAMS->row_bits);
}

INLINE int top_of(const frame *f, int job)
{
    return (job << PARAMS->row_bits) & ((1 << PARAMS->height_bits) - 1);
}

/* The tile that fills up the last pair lies below the image. */
INLINE int2 corner_of(const frame *f, int tile)
{
    const int2 corner =
        (int2)(tile % PARAMS->across * PARAMS->step_x, tile / PARAMS->across * PARAMS->step_y);
    return tile < PARAMS->tiles ? corner : (int2)(0, 1 << 30);
}

#if SELF(IN_VECTORS)

/* Rows 0 to 7 become columns. */
INLINE void transpose_eight(float8 *v)
{
    float8 pairs[8], fours[8];
    UNROLLED (k, 4) {
        const float16 both = (float16)(v[2 * k], v[2 * k + 1]);
        pairs[2 * k] = both.s08194c5d, pairs[2 * k + 1] = both.s2a3b6e7f;
    }
    UNROLLED (k, 4) {
        const float16 both = (float16)(pairs[k / 2 * 4 + k % 2], pairs[k / 2 * 4 + k % 2 + 2]);
        fours[2 * k] = both.s018945cd, fours[2 * k + 1] = both.s23ab67ef;
    }
    UNROLLED (k, 4) {
        v[k] = (float8)(fours[k].lo, fours[k + 4].lo);
        v[k + 4] = (float8)(fours[k].hi, fours[k + 4].hi);
    }
}

/* Where the job's eight rows cross the strip that starts at column x, in a spectrum's halves of
   points. */
INLINE int block_place(const frame *f, int top, int x)
{
    return 2 * ((x >> 3 << PARAMS->height_bits) + top);
}

/* The real (0) or imaginary (1) half of a point. */
#define HALF_OF_POINT(index, part) (((float8 *)shared->points)[2 * (index) + (part)])

/* Turns over each block of eight of the first `count` points: between a point for each column, and
   eight columns of one row in each point. */
INLINE void transpose_blocks(team_memory *shared, int count, int part)
{
    ROLLED_FOR (long x = 0; x < count; x += 8) {
        float8 block[8];
        UNROLLED (k, 8)
            block[k] = HALF_OF_POINT(x + k, part);
        transpose_eight(block);
        UNROLLED (k, 8)
            HALF_OF_POINT(x + k, part) = block[k];
    }
}

#else

/* Of the job's point n, counted in the order of memory: its place in the spectrum, and among the
   team's points. */
INLINE int2 places_of(const frame *f, int top, int n)
{
    const int run_bits = PARAMS->column_bits + PARAMS->row_bits, strip = n >> run_bits;
    const int run = n & ((1 << run_bits) - 1), line = run >> PARAMS->column_bits;
    const int column = (strip << PARAMS->column_bits) + (run & ((1 << PARAMS->column_bits) - 1));
    return (int2)((((strip << PARAMS->height_bits) + top) << PARAMS->column_bits) + run,
                  (column << PARAMS->row_bits) + line);
}

#endif

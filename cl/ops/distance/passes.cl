/* The distance to the nearest zero, in three passes.

   zeros     marks the zeros of each column in a word for each band of rows, the top one in bit 0
   columns   gives each pixel its gap: how far up or down its column's nearest zero is
   rows      finds for each x the column j with the least cost, (x - j)^2 + gap[j]^2

   As x goes right, that column never goes left. So once it is known for two places, the search for
   all between them stays between their columns. Each round takes places that lie closer together,
   and reads the row about once, whatever it holds. */
#pragma once

/* The twin is in src/ops/distance.c. */
#define BAND_ROWS 32

/* The least gap of a column with no zero. Its square is above any true cost, and yet leaves room in
   32 bits for (x - j)^2. */
#define NO_GAP 46341

/* A band that passes the image's last row repeats it, which brings no zero nearer. */
#define BAND_ROW(band, r) min(BAND_ROWS *(band) + (r), SOURCE_HEIGHT - 1)

INLINE uint is_zero(a_t sample)
{
    const uint sign = TYPE_OF(A, IS_FLOAT) ? 1u << (8 * SOURCE_BYTES - 1) : 0;
    return (TYPE_OF(A, to_bits)(sample) & ~sign) == 0;
}

INLINE int lowest_bit(uint marks)
{
    return 31 - clz(marks & -marks);
}

/* The gap of the row just above or below a band, from the first word on that side that has a zero,
   and how many had none. */
INLINE int gap_beyond(uint marks, int empty_bands, bool is_below)
{
    const int within = is_below ? lowest_bit(marks) : (int)clz(marks);
    return marks ? empty_bands * BAND_ROWS + within : NO_GAP;
}

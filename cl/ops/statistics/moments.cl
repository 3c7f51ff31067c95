/* The sums of the samples and of their squares. A variance is the small difference of two large
   numbers, so each square is exact. An integer strand has at most 32768 samples. */
#include "ops/statistics/reduce.cl"

#define STRAND_WORDS (SOURCE_IS_FLOAT ? 4 : 1 + SOURCE_BYTES)
#include "ops/statistics/wide.cl"

typedef struct {
    wide sum, squares;
} total;

#if SOURCE_IS_FLOAT

/* Dekker's product: halves of 12 bits multiply without rounding. */
INLINE wide squared(float v)
{
    if (SOURCE_BYTES == 2)
        return widened(v * v);
    const float upper = as_float(as_uint(v) & 0xfffff000), lower = v - upper, square = v * v;
    return (wide){ square, ((upper * upper - square) + (upper + upper) * lower) + lower * lower };
}

INLINE void strand_take(uint *strand, a_t sample, uint place)
{
    const float v = TYPE_OF(A, to_float)(sample);
    wide_accumulate(strand, widened(v));
    wide_accumulate(strand + 2, squared(v));
}

INLINE total strand_total(const uint *strand, int x, int y)
{
    return (total){ wide_of(strand), wide_of(strand + 2) };
}

#else

/* The squares of 16-bit samples overflow their word, so their upper halves get another. */
INLINE void strand_take(uint *strand, a_t v, uint place)
{
    const uint square = (uint)v * (uint)v;
    strand[0] += v;
    strand[1] += square;
#if SOURCE_BYTES == 2
    strand[2] += square >> 16;
#endif
}

INLINE total strand_total(const uint *strand, int x, int y)
{
    const long upper = SOURCE_BYTES == 2 ? (long)strand[STRAND_WORDS - 1] << 16 : 0;
    return (total){ (int)strand[0], upper + (strand[1] - (uint)upper) };
}

#endif

INLINE total total_join(total first, total second)
{
    return (total){ wide_add(first.sum, second.sum), wide_add(first.squares, second.squares) };
}

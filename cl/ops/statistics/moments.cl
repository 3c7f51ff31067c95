/* The sums of the samples and of their squares. A variance is the small difference of two large
   numbers, so each square is exact. An integer strand has at most 32768 samples. */
#include "ops/statistics/reduce.cl"

#define STRAND_WORDS (SOURCE_IS_FLOAT ? 4 : SOURCE_IS_S32 ? 6 : 1 + SOURCE_BYTES)
#include "ops/statistics/wide.cl"

typedef struct {
    wide sum, squares;
#if SOURCE_IS_S32
    wide upper_squares; /* in units of 2^32; the other sum has only each square's lower word */
#endif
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

#elif SOURCE_IS_S32

INLINE void strand_take(uint *strand, a_t v, uint place)
{
    const ulong square = (long)v * v;
    sum_accumulate(strand, v);
    unsigned_accumulate(strand + 2, square);
    unsigned_accumulate(strand + 4, square >> 32);
}

INLINE total strand_total(const uint *strand, int x, int y)
{
    return (total){ sum_total(strand), unsigned_total(strand + 2), unsigned_total(strand + 4) };
}

#else

INLINE void strand_take(uint *strand, a_t v, uint place)
{
    const uint square = (uint)v * (uint)v;
    sum_accumulate(strand, v);
#if SOURCE_BYTES == 2
    unsigned_accumulate(strand + 1, square);
#else
    strand[1] += square;
#endif
}

INLINE total strand_total(const uint *strand, int x, int y)
{
    return (total){ sum_total(strand), SOURCE_BYTES == 2 ? unsigned_total(strand + 1) : strand[1] };
}

#endif

INLINE total total_join(total first, total second)
{
#if SOURCE_IS_S32
    return (total){ first.sum + second.sum, first.squares + second.squares,
                    first.upper_squares + second.upper_squares };
#else
    return (total){ wide_add(first.sum, second.sum), wide_add(first.squares, second.squares) };
#endif
}

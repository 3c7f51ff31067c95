/* An integer strand has at most 32768 samples, so sums of 16 bits fit a word. */
#include "ops/statistics/reduce.cl"

#define STRAND_WORDS (SOURCE_IS_FLOAT || SOURCE_IS_S32 ? 2 : 1)
#include "ops/statistics/wide.cl"

/* Bytes have totals of half the size, which shortens the trip to the host. */
#if SOURCE_BYTES == 1
typedef int total;
#else
typedef wide total;
#endif

INLINE void strand_take(uint *strand, a_t v, uint place)
{
#if SOURCE_IS_FLOAT
    wide_accumulate(strand, widened(TYPE_OF(A, to_float)(v)));
#else
    sum_accumulate(strand, v);
#endif
}

INLINE total strand_total(const uint *strand, int x, int y)
{
#if SOURCE_IS_FLOAT
    return wide_of(strand);
#else
    return sum_total(strand);
#endif
}

INLINE total total_join(total first, total second)
{
    return wide_add(first, second);
}

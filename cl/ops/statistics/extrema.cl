/* Both ends are minima of a key followed by a position: the greatest sample's key is inverted.
   src/ops/extrema.c turns keys back into values. */
#include "ops/statistics/reduce.cl"

/* Keys of 16 bits share a word with their place. */
#define STRAND_WORDS (SOURCE_BYTES == 4 ? 4 : 2)

/* Each is made by rank_of, or is NO_RANK if no sample was taken. */
#define NO_RANK ULONG_MAX
typedef struct {
    ulong least, greatest;
} total;

/* Both zeros have one key, and so have all NaNs. No float's key is 0 or all ones. */
INLINE uint key_of(a_t v)
{
    const uint bits = TYPE_OF(A, to_bits)(v);
#if SOURCE_IS_FLOAT
    const int infinity = SOURCE_BYTES == 4 ? 0x7f800000 : 0x7c00;
    const int magnitude = bits & (SOURCE_SIGN - 1);
    const int number = bits & SOURCE_SIGN ? -magnitude : magnitude;
    return SOURCE_SIGN + (magnitude > infinity ? infinity + 1 : number);
#else
    return TYPE_OF(A, ID) == s16_ID || SOURCE_IS_S32 ? bits ^ SOURCE_SIGN : bits;
#endif
}

INLINE void strand_start(uint *strand)
{
    EACH_STRAND_WORD (w)
        strand[w] = UINT_MAX;
}

INLINE void strand_take(uint *strand, a_t v, uint place)
{
    UNROLLED (end, 2) {
        const uint key = end ? ~key_of(v) : key_of(v);
#if SOURCE_BYTES == 4
        const bool is_first = SOURCE_IS_S32 && strand[2 + end] == UINT_MAX;
        strand[2 + end] = key < strand[end] || is_first ? place : strand[2 + end];
        strand[end] = key < strand[end] ? key : strand[end];
#else
        const uint placed = key << 16 | place;
        strand[end] = placed < strand[end] ? placed : strand[end];
#endif
    }
}

INLINE ulong rank_of(uint key, int x, int y)
{
    return (ulong)key << 32 | y << 16 | x;
}

INLINE ulong ranked(const uint *strand, int end, int x, int y)
{
    const uint key = SOURCE_BYTES == 4 ? strand[end] : strand[end] >> 16;
    const uint place = strand[STRAND_WORDS - 2 + end] & 0xffff;
    return place == 0xffff ? NO_RANK : rank_of(key, x + (place & 15), y + (place >> 4));
}

INLINE total strand_total(const uint *strand, int x, int y)
{
    return (total){ ranked(strand, 0, x, y), ranked(strand, 1, x, y) };
}

INLINE total total_join(total first, total second)
{
    return (total){ first.least < second.least ? first.least : second.least,
                    first.greatest < second.greatest ? first.greatest : second.greatest };
}

/* What the nearest and the linear sample_piece share. */
#pragma once
#include "skeletons/cpu/lib.cl"

#define PIECE 128

/* `count` pixels of the result, and the `length` source pixels from `first` on that they read. */
typedef struct {
    int first, length, count;
    bool is_dense; /* columns are at most two pixels apart, so a vector's are in one or two loads */
} run;

#if defined(__AVX2__)
/* Words 0 to 7 of `low` where `is_high` has no sign bit, and of `high` where it has. */
INLINE int8 pick_words(const void *low, const void *high, int8 index, int8 is_high)
{
    return is_high ? __builtin_ia32_permvarsi256(UNALIGNED(private, int8, high), index)
                   : __builtin_ia32_permvarsi256(UNALIGNED(private, int8, low), index);
}
#endif

/* A line of a reduction's mask, which costs nothing if there is none. */
#pragma once
#include "ops/statistics/reduce.cl"
#include "skeletons/cpu/lib.cl"

#if HAS_MASK
typedef B(line_t) mask_line;
#define MASK_LINE(x, y, width, buffer) B(line)(f, x, y, width, buffer)
#define IS_CHOSEN(mask, i) ((mask)[i] != 0)
#else
typedef const uchar *mask_line;
#define MASK_LINE(x, y, width, buffer) (buffer)
#define IS_CHOSEN(mask, i) true
#endif

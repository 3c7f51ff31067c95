/* What is known of a component from some of its runs. A tile gathers that first, so that dst, which
   starts as zeros, takes few atomics even if one component covers the image. */
#pragma once
#include "ops/regions/forest.cl"

/* The sums count from the tile's corner, so they fit in 32 bits. The rest are maxima: LEFT and TOP
   have their bits inverted. */
enum { AREA, SUM_X, SUM_Y, LEFT, TOP, RIGHT, BOTTOM };
#define TALLY_FIELDS 7

/* dst has a record for each label, whose twin is in src/ops/label.c. Record 0 holds their count. */
enum { HIGH_X = TALLY_FIELDS, HIGH_Y, RECORD_FIELDS };

INLINE uint sum_of_positions(uint bits)
{
    return popcount(bits & 0xaaaaaaaa) + 2 * popcount(bits & 0xcccccccc) +
           4 * popcount(bits & 0xf0f0f0f0) + 8 * popcount(bits & 0xff00ff00) +
           16 * popcount(bits & 0xffff0000);
}

INLINE void clear_tally(uint *tally)
{
    UNROLLED (i, TALLY_FIELDS)
        tally[i] = 0;
}

/* `corner` is in pixels. */
INLINE void tally_run(const forest *self, int strip, int word, uint run, int2 corner, uint *tally)
{
    const uint top = run & top_bits(self, strip, word);
    const uint bottom = self->is_tall ? run & bottom_bits(self, strip, word) : 0;
    const uint x = 32 * word, y = strip << self->is_tall;
    const uint length = popcount(run), last = 31 - clz(run), first = last + 1 - length;
    const uint doubled = top & bottom, area = length + popcount(doubled);
    tally[AREA] += area;
    tally[SUM_X] += area * (x - corner.x) + length * (first + last) / 2 + sum_of_positions(doubled);
    tally[SUM_Y] += area * (y - corner.y) + popcount(bottom);
    tally[LEFT] = max(tally[LEFT], ~(x + first));
    tally[TOP] = max(tally[TOP], ~(y + (top == 0)));
    tally[RIGHT] = max(tally[RIGHT], x + last);
    tally[BOTTOM] = max(tally[BOTTOM], y + (bottom != 0));
}

/* Each addition sees its own carry, so the two halves come right in any order. */
INLINE void add_wide(global uint *low, global uint *high, ulong amount)
{
    const uint before = atomic_add(low, (uint)amount), carried = (before + amount) >> 32;
    if (carried != 0)
        atomic_add(high, carried);
}

INLINE void add_to_record(const frame *f, int label, int2 corner, const uint *tally)
{
    global uint *record = (global uint *)dst_row(f, 0, 0) + label * RECORD_FIELDS;
    atomic_add(record + AREA, tally[AREA]);
    add_wide(record + SUM_X, record + HIGH_X, (ulong)tally[AREA] * corner.x + tally[SUM_X]);
    add_wide(record + SUM_Y, record + HIGH_Y, (ulong)tally[AREA] * corner.y + tally[SUM_Y]);
    UNROLLED (i, 4)
        atomic_max(record + LEFT + i, tally[LEFT + i]);
}

INLINE void store_count(const frame *f, const forest *self)
{
    *(global int *)dst_row(f, 0, 0) = self->counts[0];
}

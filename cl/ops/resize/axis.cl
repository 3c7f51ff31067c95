/* Sample positions for nearest and linear resizing. */
#pragma once

#include "lib/linear.cl"
/* Positions have 43 bits of fraction. They are less than 2^-22 too high and never too low, while
   the true ones are multiples of 2^-22 or more, so rounding one to a sample is exact. */
#define FRACTION_BITS 43
#define HIGH_FRACTION_BITS (FRACTION_BITS - 32)

typedef struct {
    ulong start, step; /* start includes the half that rounds */
    int first, last;   /* of the source's samples */
    int count;         /* of the result's */
} axis;

INLINE axis make_axis(const frame *f, int origin, int size, int count, ulong unit)
{
    const ulong pixel = 1UL << FRACTION_BITS;
    const ulong step =
        (uint)size * (unit >> 20) + (((uint)size * (unit & 0xfffff) + 0xfffff) >> 20);
    const ulong start = !PARAMS->npp ? (step + 1) / 2 - pixel / 2 : count > size ? -(pixel / 4) : 0;
    const ulong rounding = pixel >> (SELF(LINEAR) ? WEIGHT_BITS + 1 : 1);
    return (axis){ origin * pixel + start + rounding, step, origin, origin + size - 1, count };
}

#if SELF(RECTS)
/* Indexed at run time, all the params would go to private memory under most compilers. */
INLINE ulong listed_rect(const frame *f)
{
#if IS_GPU_SKELETON && !NVIDIA_SM
    ulong rect = 0;
    UNROLLED (i, SELF(RECTS))
        rect = i == ITEM ? PARAMS->rects[i] : rect;
    return rect;
#else
    return PARAMS->rects[ITEM];
#endif
}
#endif

INLINE void make_axes(const frame *f, axis *across, axis *down)
{
#if SELF(RECTS_IN_TABLE)
    const int4 rect = ((global const int4 *)TABLE)[ITEM];
#elif SELF(RECTS)
    const int4 rect = convert_int4(as_ushort4(listed_rect(f)));
#else
    const int4 rect = (int4)(0, 0, SOURCE_WIDTH, SOURCE_HEIGHT);
#endif
    *across = make_axis(f, rect.x, rect.z, GEOMETRY.gather_width, PARAMS->unit_x);
    *down = make_axis(f, rect.y, rect.w, GEOMETRY.gather_height, PARAMS->unit_y);
}

/* At the last sample the weight is 0, so a second tap that has weight is always inside. */
INLINE tap tap_of(const axis *a, int d)
{
    const ulong position = a->start + (uint)min(max(d, 0), a->count - 1) * a->step;
    const int high = position >> 32;
    const int lowest = a->first << HIGH_FRACTION_BITS, highest = a->last << HIGH_FRACTION_BITS;
    const int clamped = min(max(high, lowest), highest);
#if BLENDS_INTEGERS
    const uint weight = clamped >> (HIGH_FRACTION_BITS - WEIGHT_BITS);
#else
    const uint weight =
        high < lowest || high >= highest ? 0 : position >> (FRACTION_BITS - WEIGHT_BITS);
#endif
    return (tap){ clamped >> HIGH_FRACTION_BITS, SELF(LINEAR) ? weight % (1 << WEIGHT_BITS) : 0 };
}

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

/* The twins are climg_align and sample_grid. */
#define ALIGN_CENTER 1
#define ALIGN_NPP 2
#define ALIGN_CORNERS 3
#define GRID_PIXELS 0
#define GRID_MIDWAY 2

/* `origin` and `size` count pixels. Chroma has half as many samples on both sides of the resize, so
   it keeps the pixels' step. */
INLINE axis make_axis(const frame *f, const axis_params *own, int origin, int size, int count)
{
    const ulong pixel = 1UL << FRACTION_BITS;
    const uint length = size - (PARAMS->align == ALIGN_CORNERS);
    const ulong step =
        length * (own->unit >> 20) + ((length * (own->unit & 0xfffff) + 0xfffff) >> 20);
    const ulong centred = (step + 1) / 2 - pixel / 2;
    const bool grows = (SELF(CHROMA) ? own->pixels : count) > size;
    ulong start = origin * pixel + (PARAMS->align == ALIGN_CENTER         ? centred
                                    : PARAMS->align == ALIGN_NPP && grows ? -(pixel / 4)
                                                                          : 0);
    const int shift = SELF(CHROMA) &&own->grid != GRID_PIXELS;
    if (shift)
        start = (long)(start + (own->grid == GRID_MIDWAY ? centred : 0) + 1) >> 1;
    const ulong rounding = pixel >> (SELF(LINEAR) ? WEIGHT_BITS + 1 : 1);
    return (axis){ start + rounding, step, origin >> shift, (origin + size - 1) >> shift, count };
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
    const int4 rect = ((global const int4 *)TABLE)[ITEM - PARAMS->first_item];
#elif SELF(RECTS)
    const int4 rect = convert_int4(as_ushort4(listed_rect(f)));
#elif SELF(CHROMA)
    const int4 rect = (int4)(0, 0, PARAMS->across.size, PARAMS->down.size);
#else
    const int4 rect = (int4)(0, 0, SOURCE_WIDTH, SOURCE_HEIGHT);
#endif
    *across = make_axis(f, &PARAMS->across, rect.x, rect.z, GEOMETRY.gather_width);
    *down = make_axis(f, &PARAMS->down, rect.y, rect.w, GEOMETRY.gather_height);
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

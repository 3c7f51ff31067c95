/* What both resampling walkers compute: in f32, first down and then across, each sum taking its
   taps in rising order. */
#pragma once
#include "lib/lanes.cl"

/* Sample d of `count` starts at source sample firsts[d], which never falls. */
typedef struct {
    global const int *firsts;
    global const float *weights; /* of tap k, at k * count + d */
    int taps, count;
} axis;

INLINE axis axis_of(const frame *f, int is_down)
{
    axis_entry entry = PARAMS->entries[is_down];
    if (PARAMS->has_rects)
        entry = ((global const axis_entry *)TABLE)[2 * (ITEM - PARAMS->first_item) + is_down];
    const int count = is_down ? GEOMETRY.gather_height : GEOMETRY.gather_width;
    global const int *firsts = (global const int *)TABLE + entry.at;
    return (axis){ firsts, (global const float *)firsts + count, entry.taps, count };
}

INLINE float weight_of(const axis *a, int tap, int d)
{
    return *(global const float *)advanced(a->weights, tap * a->count + d, sizeof(float));
}

/* For f32, the weights down are this many times too small. The twin is in src/ops/resample.c. */
#define F32_HEADROOM 4.0f

INLINE sample_t sample_of_sum(float sum)
{
    return from_float(TYPE_IS(f32) ? restored(sum, F32_HEADROOM) : sum);
}

/* Shrinking bytes to half by area is common, and integers give the same bits much sooner. */
#define CAN_HALVE (TYPE_IS(u8) && !SELF(HAS_ALPHA) &&A(IS_PLAIN))

INLINE uchar mean_of_four(ushort sum)
{
    return (ushort)(sum + 1 + (sum >> 2 & 1)) >> 2;
}

/* How many source columns `count` result columns read. */
INLINE int source_length(const axis *across, int x, int count)
{
    return across->firsts[x + count - 1] + across->taps - across->firsts[x];
}

/* A longer sum would drift by a level of u16, so it keeps what rounding loses, as Kahan's does. */
#define MOST_PLAIN_TAPS 64

/* For floats, or vectors of them. An infinite sum has lost nothing that matters. */
#define ADD_WITHOUT_LOSS(type, sum, lost, term)                                                    \
    do {                                                                                           \
        const type owed = (term) - (lost), total = (sum) + owed, error = (total - (sum)) - owed;   \
        (lost) = IS_FLOAT ? (error * 0.0f == 0.0f ? error : 0.0f) : error;                         \
        (sum) = total;                                                                             \
    } while (0)

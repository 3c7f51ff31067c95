/* What both walkers compute: integer sums across, rounded to bytes, and then the same down. Colours
   are multiplied by alpha before, and divided after, in bytes too. */
#pragma once

#define WEIGHT_BITS 22
#define HALF_A_LEVEL (1 << (WEIGHT_BITS - 1))
#define TAPS_AT_ONCE 4

/* Sample d takes the source samples from ranges[d].x up to ranges[d].y, neither of which ever
   falls. Zeros follow its weights, up to a multiple of TAPS_AT_ONCE. */
typedef struct {
    global const int2 *ranges;
    global const int *weights; /* of tap k, at d * stride + k */
    int stride;
    int blends; /* where neither axis does, Pillow leaves the colours as they are */
} axis;

/* The table starts with an entry for each axis of each rectangle. */
INLINE axis axis_of(const frame *f, int is_down)
{
    const int rect = PARAMS->has_rects ? ITEM - PARAMS->first_item : 0;
    const int4 entry = ((global const int4 *)TABLE)[2 * rect + is_down];
    global const int *words = (global const int *)TABLE;
    return (axis){ (global const int2 *)(words + entry.y), words + entry.z, entry.x, entry.w };
}

INLINE int level_of(int sum)
{
    const int level = (sum + HALF_A_LEVEL) >> WEIGHT_BITS;
    return level < 0 ? 0 : level > 255 ? 255 : level;
}

INLINE int sample_to_sum(uchar v, uchar alpha, bool is_weighed)
{
    const uint product = v * alpha + 128;
    return is_weighed ? (product + (product >> 8)) >> 8 : v;
}

INLINE void pixel_of_sums(const int *sums, bool weighs_alpha, uchar *out)
{
    const uint alpha = level_of(sums[CHANNELS - 1]);
    EACH_CHANNEL (c) {
        const uint level = level_of(sums[c]);
        const uint straight =
            min(255 * level / max(alpha, 1u), 255u); /* a GPU divides in any case */
        out[c] = weighs_alpha && c < 3 && alpha != 0 ? straight : level;
    }
}

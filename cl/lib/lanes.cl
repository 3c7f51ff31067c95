/* A pixel as the floats that a filter sums. A transparent pixel's colour means nothing and must not
   bleed, so with alpha three more lanes hold the colour times alpha. */
#pragma once

#define LANES (SELF(HAS_ALPHA) ? 7 : CHANNELS)
#define EACH_LANE(l, body) UNROLLED_UP_TO (l, LANES, 7, body)

INLINE float lane_of(const sample_t *pixel, int lane)
{
    return lane < 4 ? to_float(pixel[lane]) : to_float(pixel[lane - 4]) * to_float(pixel[3]);
}

/* A tap of weight 0 is not used, so a NaN there does no harm. */
#define WEIGHED(v, weight) (IS_FLOAT && (weight) == 0.0f ? 0.0f : (v) * (weight))

/* `is_blend` is false for a pixel that is only moved, whose colour must come through exactly. */
INLINE void pixel_of_lanes(const float *lanes, bool is_blend, sample_t *out)
{
    EACH_CHANNEL (c) {
        float v = lanes[c];
#if SELF(HAS_ALPHA)
        const float weighted = lanes[4 + c % 3] * reciprocal(lanes[3]);
        v = c < 3 && is_blend && lanes[3] >= FLT_MIN ? weighted : v;
#endif
        out[c] = from_float(v);
    }
}

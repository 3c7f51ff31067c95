/* A pixel as the floats that a filter sums. With alpha, three more lanes hold the colour times
   alpha. */
#pragma once
#include "lib/alpha.cl"

#define LANES (SELF(HAS_ALPHA) ? 7 : CHANNELS)
#define EACH_LANE(l, body) UNROLLED_UP_TO (l, LANES, 7, body)

INLINE float lane_of(const sample_t *pixel, int lane)
{
    const float v = to_float(pixel[lane % 4]);
    return lane < 4 ? v : TIMES_ALPHA(v, to_float(pixel[3]));
}

/* A tap of weight 0 is not used, so a NaN there does no harm. */
#define WEIGHED(v, weight) (IS_FLOAT && (weight) == 0.0f ? 0.0f : (v) * (weight))

/* `gain` undoes the headroom that weights leave for f32. A pixel that is only moved has a gain of
   1, and its colour comes through exactly. */
INLINE void pixel_of_sums(const float *lanes, float gain, sample_t *out)
{
    EACH_CHANNEL (c) {
        float v = TYPE_IS(f32) ? restored(lanes[c], gain) : lanes[c];
#if SELF(HAS_ALPHA)
        const float colour = OVER_ALPHA(lanes[4 + c % 3], reciprocal(lanes[3]));
        v = c < 3 && gain > 1.0f && lanes[3] >= FLT_MIN ? colour : v;
#endif
        out[c] = from_float(v);
    }
}

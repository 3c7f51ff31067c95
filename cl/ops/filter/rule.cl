/* What a filter makes of its window, apart from how a device walks the image. A rule works on
   lanes, LANES to a pixel, and defines what its walkers need of the following.

   any window   lane_t, to_lane(sample), from_lane(f, lane)
   small        across(f, taps) if separable, then add_line(f, so_far, j, taps) for each line j;
                a median has whole(f, taps) instead
   large        from FOLD_START on, FOLD_ACROSS(so_far, weight, tap), then END_ACROSS(lane), then
                FOLD_DOWN; these also take vectors */
#pragma once
#include "lib/alpha.cl"

#define SIZE SELF(SIZE)
#define SEPARABLE SELF(SEPARABLE)
#define WINDOW_LEFT (PARAMS->left)
#define WINDOW_TOP (PARAMS->top)
#define EACH_LANE(c, body) UNROLLED_UP_TO (c, LANES, 8, body)

/* Smoothing with alpha carries each pixel twice: times its alpha, and as it is. */
#define LANES (SELF(WEIGHS_ALPHA) ? 8 : CHANNELS)

/* A small window has SIZE lines. Each is a row after across(), or else the row itself. */
#define LINE_TAPS (SEPARABLE ? 1 : SIZE)

#if SELF(RULE) == RULE_WEIGHTED
#include "ops/filter/rule_weighted.cl"
#elif SELF(RULE) <= RULE_WIDE_SUM
#include "ops/filter/rule_sum.cl"
#else
#include "ops/filter/rule_rank.cl"
#endif

INLINE void weigh_by_alpha(lane_t *lanes)
{
#if SELF(WEIGHS_ALPHA)
    EACH_CHANNEL (c)
        lanes[4 + c] = TIMES_ALPHA(lanes[c], lanes[3]);
#endif
}

INLINE void pixel_to_lanes(const a_t *pixel, lane_t *lanes)
{
    EACH_CHANNEL (c)
        lanes[c] = to_lane(pixel[c]);
    weigh_by_alpha(lanes);
}

INLINE void pixel_from_lanes(const frame *f, const lane_t *lanes, sample_t *pixel)
{
    EACH_CHANNEL (c)
        pixel[c] = from_lane(f, lanes[c]);
#if SELF(WEIGHS_ALPHA)
    /* For f32, to_lane has halved the colour. */
    const float alpha = lane_value(lanes[3]), inverse_alpha = reciprocal(alpha);
    UNROLLED (c, 3) {
        const float colour = lane_value(lanes[4 + c]) * inverse_alpha;
        const sample_t weighted = from_float(TYPE_IS(f32) ? restored(colour, 2.0f) : colour);
        pixel[c] = fabs(alpha) >= FLT_MIN ? weighted : pixel[c];
    }
#endif
}

/* Emits a row of pixels, whose lanes are result_lane(f, row, k). */
#pragma once
#include "ops/filter/cpu/lanes.cl"

#if SIZE > 0
#include "ops/filter/cpu/taps.cl"
#else
typedef const lane_t *result_row;
#define result_lane(f, row, k) (row)[k]
#endif

#if SIZE == 0 && SELF(RULE) >= RULE_LEAST && (TYPE_IS(u8) || TYPE_IS(u16))

/* These keys are the samples themselves. */
#define emit_lanes emit

#else

INLINE void emit_lanes(const frame *f, int x, int y, int count, result_row row)
{
    /* Mesa 22 stores all of an array of 16 bytes, however few of them are asked for. */
    sample_t out[SPAN * CHANNELS + SLACK] ALIGNED;
#if SELF(WEIGHS_ALPHA)
    lane_t lanes[SPAN * LANES] ALIGNED;
    LANE_FOR (long k = 0; k < IN_BLOCKS(count * LANES); k++)
        lanes[k] = result_lane(f, row, k);
    VECTOR_FOR (long i = 0; i < count; i++)
        pixel_from_lanes(f, lanes + i * LANES, out + i * CHANNELS);
#else
    LANE_FOR (long k = 0; k < IN_BLOCKS(count * CHANNELS); k++)
        out[k] = from_lane(f, result_lane(f, row, k));
#endif
    emit(f, x, y, count, out);
}

#endif

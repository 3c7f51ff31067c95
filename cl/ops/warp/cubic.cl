/* Cubic interpolation for warps: Keys with a = -0.5, across each of four rows and then down. The
   inner weights follow from the outer ones, so that flat areas and ramps stay as they are. */
#pragma once
#include "lib/lanes.cl"
#include "lib/linear.cl"
#include "ops/warp/maps.cl"

#if BLENDS_INTEGERS

/* u8 takes fractions in 1/512 and weights in 1/2048; the sum is exact, and is rounded once. */
#define CUBIC_BITS 9
typedef int cubic_t;

INLINE void cubic_weights(uint fraction, int *w)
{
    const int t = fraction, s = 512 - t, both = t * s;
    w[0] = -((both * s + (1 << 16)) >> 17);
    w[3] = -((both * t + (1 << 16)) >> 17);
    w[1] = 4 * s + w[3] - 2 * w[0];
    w[2] = 4 * t + w[0] - 2 * w[3];
}

/* For an int, or a vector of them. */
#define CUBIC_ROUNDED(sum) (((sum) + ((1 << 21) - 1) + ((sum) >> 22 & 1)) >> 22)

INLINE void cubic_add_row(const sample_t *row, const int *across, int down, int *sums)
{
    EACH_CHANNEL (c) {
        int sum = 0;
        UNROLLED (k, 4)
            sum += row[k * CHANNELS + c] * across[k];
        sums[c] += sum * down;
    }
}

INLINE void cubic_finish(const int *sums, point p, sample_t *out)
{
    EACH_CHANNEL (c) {
        const int v = CUBIC_ROUNDED(sums[c]);
        out[c] = v < 0 ? 0 : v > 255 ? 255 : v;
    }
}

#else

#define CUBIC_BITS 24
typedef float cubic_t;

INLINE void cubic_weights(uint fraction, float *w)
{
    const float t = (int)fraction * 0x1p-24f, s = 1.0f - t, both = t * s * -0.5f;
    w[0] = both * s;
    w[3] = both * t;
    w[1] = (s + w[3]) - (w[0] + w[0]);
    w[2] = (t + w[0]) - (w[3] + w[3]);
#if TYPE_IS(f32)
    /* Headroom, but not at a whole position, where the tiniest sample must come through too. */
    UNROLLED (k, 4)
        w[k] *= fraction == 0 ? 1.0f : 0.5f;
#endif
}

/* What undoes the headroom of both axes' weights. */
INLINE float cubic_gain(uint across, uint down)
{
    return (across == 0 ? 1.0f : 2.0f) * (down == 0 ? 1.0f : 2.0f);
}

/* For floats, or vectors of them. The first weight is 0 only at a whole position. */
#define CUBIC_ACROSS(v, w)                                                                         \
    (IS_FLOAT && w[0] == 0.0f ? v[1] : (v[0] * w[0] + v[1] * w[1]) + (v[2] * w[2] + v[3] * w[3]))

INLINE void cubic_add_row(const sample_t *row, const float *across, float down, float *sums)
{
    EACH_LANE (l) {
        float v[4];
        UNROLLED (k, 4)
            v[k] = lane_of(row + k * CHANNELS, l);
        sums[l] += WEIGHED(CUBIC_ACROSS(v, across), down);
    }
}

INLINE void cubic_finish(const float *sums, point p, sample_t *out)
{
    pixel_of_sums(sums, cubic_gain(p.x.fraction, p.y.fraction), out);
}

#endif

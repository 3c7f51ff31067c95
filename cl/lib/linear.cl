/* Linear interpolation, as every resampler on every device computes it. Positions are in 32.32
   fixed point. A tap of weight 0 is never used, so a NaN there does no harm. */
#pragma once
#include "lib/alpha.cl"

/* u8 takes weights in 1/256, an exact sum and one rounding, so bodies may sum in any order. */
#define BLENDS_INTEGERS (TYPE_IS(u8) && !SELF(HAS_ALPHA))

/* The first of two neighbouring samples, and the second one's weight in 1/256 or 1/2^24. */
typedef struct {
    int index;
    uint weight;
} tap;

#define WEIGHT_BITS (BLENDS_INTEGERS ? 8 : 24)

INLINE tap linear_tap(long position)
{
    position += 1 << (31 - WEIGHT_BITS);
    return (tap){ position >> 32, (uint)position >> (32 - WEIGHT_BITS) };
}

#if BLENDS_INTEGERS

/* A sum in 1/65536, rounded to even. */
INLINE uint rounded_sum(uint sum)
{
#if HAS_PTX
    return scaled_integer(sum, 0x1p-16f);
#elif IS_GPU_SKELETON
    /* Floats from 2^39 on lie 65536 apart. */
    return as_uint((float)sum + 0x1p39f) & 0xff;
#else
    return (sum + 32767 + (sum >> 16 & 1)) >> 16;
#endif
}

INLINE uint blend_across(uint left, uint right, uint weight)
{
    return rounded_sum(left * (256 - weight) + right * weight);
}

/* Two samples at once, one in each half of the words. */
INLINE uint blend_down(uint top, uint bottom, uint weight)
{
    return (top & 0xff00ff) * (256 - weight) + (bottom & 0xff00ff) * weight;
}

/* Blends four pixels that are packed in a word each. */
INLINE uint blend_packed(uint top_left, uint top_right, uint bottom_left, uint bottom_right,
                         uint across, uint down)
{
    uint out = 0;
    EACH_CHANNEL (c) {
        const int odd = c % 2 * 8, upper = c / 2 * 16;
        const uint left = blend_down(top_left >> odd, bottom_left >> odd, down);
        const uint right = blend_down(top_right >> odd, bottom_right >> odd, down);
        out |= blend_across(left >> upper & 0xffff, right >> upper & 0xffff, across) << 8 * c;
    }
    return out;
}

/* top and bottom hold two pixels each. */
INLINE void blend_pixels(const sample_t *top, const sample_t *bottom, uint across, uint down,
                         sample_t *out)
{
    EACH_CHANNEL (c)
        out[c] =
            blend_across(top[c] * (256 - down) + bottom[c] * down,
                         top[CHANNELS + c] * (256 - down) + bottom[CHANNELS + c] * down, across);
}

#else

INLINE float blend(float first, float second, uint weight)
{
    const float share = (int)weight * 0x1p-24f, mixed = first * (1.0f - share) + second * share;
    return weight == 0 ? first : mixed;
}

INLINE float blend_four(const float *v, uint across, uint down)
{
    return blend(blend(v[0], v[2], down), blend(v[1], v[3], down), across);
}

/* top and bottom hold two pixels each. */
INLINE void blend_pixels(const sample_t *top, const sample_t *bottom, uint across, uint down,
                         sample_t *out)
{
    float v[CHANNELS][4], mixed[CHANNELS];
    EACH_CHANNEL (c) {
        UNROLLED (k, 4)
            v[c][k] = to_float((k < 2 ? top : bottom)[k % 2 * CHANNELS + c]);
        mixed[c] = blend_four(v[c], across, down);
    }
#if SELF(HAS_ALPHA)
    if ((across | down) != 0 && fabs(mixed[3]) >= FLT_MIN) {
        const float inverse_alpha = reciprocal(mixed[3]);
        UNROLLED (c, 3) {
            UNROLLED (k, 4)
                v[c][k] = TIMES_ALPHA(v[c][k], v[3][k]);
            const float weighted = blend_four(v[c], across, down);
            mixed[c] = OVER_ALPHA(weighted, inverse_alpha);
        }
    }
#endif
    EACH_CHANNEL (c)
        out[c] = from_float(mixed[c]);
}

#endif

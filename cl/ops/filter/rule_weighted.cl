/* Weighted sums in f32. The order of the additions is part of the result. */
#pragma once
#include "lib/headroom.cl"

typedef float lane_t;

#define lane_value(lane) (lane)

#if TYPE_OF(A, ID) == f32_ID
/* Halved, two samples can be added before they are weighed. The host shrinks the weights too. */
#define to_lane(sample) ((sample)*0.5f)
#define from_lane(f, lane) from_float(restored(lane, PARAMS->gain))
#elif SELF(SYMMETRIC) &&TYPE_IS(u8)
/* A mean of bytes cannot leave their range, so it needs only rounding. */
#define to_lane TYPE_OF(A, to_float)
#define from_lane(f, lane) ((uchar)as_uint((lane) + 0x1.8p23f))
#else
#define to_lane TYPE_OF(A, to_float)
#define from_lane(f, lane) from_float(lane)
#endif

/* Where the host has made every product exact, fusing it with the addition changes no bit.
   SELF(EXACT_PASSES) is 1 if that holds across, and 2 if it also holds down. */
#if HAS_PTX
#define PLUS_EXACT(sum, weight, tap) fma(weight, tap, sum)
#elif IS_GPU_SKELETON
#define PLUS_EXACT(sum, weight, tap) mad(weight, tap, sum)
#elif defined(__FMA__) || defined(__aarch64__)
#define PLUS_EXACT(sum, weight, tap) ({ _Pragma("OPENCL FP_CONTRACT ON")(sum) + (weight) * (tap); })
#else
#define PLUS_EXACT PLUS
#endif
#define PLUS(sum, weight, tap) ((sum) + (weight) * (tap))

#if SELF(EXACT_PASSES) >= 1
#define FOLD_ACROSS PLUS_EXACT
#else
#define FOLD_ACROSS PLUS
#endif

/* To be exact down as well, a large window rounds its lines to 1/16 of a level. */
#if SELF(EXACT_PASSES) >= 2
#define FOLD_DOWN PLUS_EXACT
#define END_ACROSS(lane) ((lane) + 0x1.8p19f - 0x1.8p19f)
#else
#define FOLD_DOWN PLUS
#define END_ACROSS(lane) (lane)
#endif

#define FOLD_START 0.0f
#define WEIGHT(index) (((global const float *)TABLE)[index])

INLINE float across(const frame *f, const float *taps)
{
#if SELF(SYMMETRIC)
    float sum = PARAMS->weights[SIZE / 2] * taps[SIZE / 2];
    UNROLLED_UP_TO (i, SIZE / 2, 3)
        sum = FOLD_ACROSS(sum, PARAMS->weights[i], taps[i] + taps[SIZE - 1 - i]);
#else
    float sum = PARAMS->weights[0] * taps[0];
    UNROLLED_UP_TO (i, SIZE - 1, 6)
        sum = FOLD_ACROSS(sum, PARAMS->weights[i + 1], taps[i + 1]);
#endif
    return sum;
}

INLINE float add_line(const frame *f, float sum, int j, const float *taps)
{
#if SEPARABLE
    /* A GPU adds a line to all its windows at once, and shares the products of equal weights. */
    const float weight =
        PARAMS->weights[SIZE + (SELF(SYMMETRIC) &&j > SIZE / 2 ? SIZE - 1 - j : j)];
    return j == 0 ? weight * taps[0] : FOLD_DOWN(sum, weight, taps[0]);
#else
    UNROLLED (i, SIZE) {
        const float weight = PARAMS->weights[j * SIZE + i];
        sum = i + j == 0 ? weight * taps[0] : FOLD_ACROSS(sum, weight, taps[i]);
    }
    return sum;
#endif
}

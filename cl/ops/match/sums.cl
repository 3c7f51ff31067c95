/* Exact sums over a window, and its energy from them. Sums may wrap around on the way. */
#pragma once
#include "ops/match/levels.cl"

#if SELF(IS_WIDE)
typedef ulong sum_t;

/* In parts, since few CPUs convert vectors of longs. */
INLINE float sum_to_float(sum_t sum)
{
    return (int)(sum >> 20) * 0x1p20f + (int)(sum & 0xfffff);
}

INLINE float squares_to_float(sum_t sum)
{
    return (int)(sum >> 44) * 0x1p44f + (int)(sum >> 22 & 0x3fffff) * 0x1p22f +
           (int)(sum & 0x3fffff);
}
#else
typedef uint sum_t;
#define sum_to_float(sum) ((float)(int)(sum))
#define squares_to_float sum_to_float
#endif

/* A window has a sum for each channel, and then one of all the squares. */
#define SQUARES SOURCE_CHANNELS
#define SUMS (SOURCE_CHANNELS + 1)
#define EACH_SUM(k, body) UNROLLED_UP_TO (k, SUMS, 5, body)

INLINE sum_t product_of(int a, int b)
{
    return (sum_t)a * (sum_t)b;
}

INLINE int nearest_mean(const params_t *window, sum_t sum)
{
    return as_int(sum_to_float(sum) * window->inverse_area + 0x1.8p23f) - as_int(0x1.8p23f);
}

INLINE int rest_of(const params_t *window, sum_t sum, int mean)
{
    return (uint)sum - (uint)mean * (uint)(window->width * window->height);
}

/* The sum of squared deviations from each channel's mean. Those from the nearest whole number are
   exact, and the correction is at most half of them, so brightness costs no accuracy. */
INLINE float energy_of(const params_t *window, const sum_t *sums)
{
    sum_t squares = sums[SQUARES];
    float correction = 0.0f;
    EACH_SOURCE_CHANNEL (c) {
        const int mean = nearest_mean(window, sums[c]);
        const int rest = rest_of(window, sums[c], mean);
        squares -= (sum_t)mean * (sums[c] + (sum_t)rest);
        correction += (float)rest * ((float)rest * window->inverse_area);
    }
    return squares_to_float(squares) - correction;
}

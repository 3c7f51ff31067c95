/* Where two splits are all but equally good, the rounding errors of OpenCV's running sums choose
   between them. This makes the same errors, one level after another. */
#pragma once
#include "lib/doubles.cl"
#include "ops/levels/share.cl"
#include "ops/statistics/slot_count.cl"

/* A class with a smaller share of the pixels is none: FLT_EPSILON. */
#define LEAST_SHARE_DIGITS 23

INLINE bool is_a_class(double_bits share)
{
    const double_bits least = double_of(1, -LEAST_SHARE_DIGITS);
    return (long)share >= (long)least && share <= double_sub(DOUBLE_ONE, least);
}

/* Only the levels from `first` to `last` can win. */
INLINE int replayed_level(const frame *f, int channel, long pixels, long sum, int first, int last)
{
    const double_bits each = double_div(DOUBLE_ONE, double_of(pixels, 0));
    const double_bits mean = double_mul(double_of(sum, 0), each);
    double_bits low_share = 0, low_mean = 0, best = 0;
    int best_level = 0;
    ROLLED_FOR (int level = 0; level <= last; level++) {
        /* An empty level changes nothing: a quotient survives a product and a division. */
        const uint count = slot_count(f, channel, level);
        if (count == 0)
            continue;
        const double_bits share = double_mul(double_of(count, 0), each);
        const double_bits moment = double_mul(low_mean, low_share);
        low_share = double_add(low_share, share);
        const double_bits high_share = double_sub(DOUBLE_ONE, low_share);
        if (!is_a_class(low_share) || !is_a_class(high_share))
            continue;

        low_mean =
            double_div(double_add(moment, double_mul(double_of(level, 0), share)), low_share);
        if (level < first)
            continue;
        const double_bits high_mean =
            double_div(double_sub(mean, double_mul(low_share, low_mean)), high_share);
        const double_bits gap = double_sub(low_mean, high_mean);
        const double_bits score =
            double_mul(double_mul(double_mul(low_share, high_share), gap), gap);
        best_level = score > best ? level : best_level;
        best = max(score, best);
    }
    return best_level;
}

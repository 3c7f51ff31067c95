/* A sum, a mean or a deviation, from cells of the pairs in ops/statistics/wide.cl. */
#include "lib/fixed.cl"
#include "ops/statistics/finish/cells.cl"

/* *overflow becomes the total if that is not finite, and else 0. */
INLINE double_bits total_of(const frame *f, team_t team, int channel, int term, float *overflow)
{
    uint own_peak = 0;
    FOR_OWN_PLACES (place, PARAMS->places) {
        global const uint *pair = cell_at(f, place, channel) + 2 * term;
        const uint lost = magnitude_bits(as_float(pair[1]));
        own_peak = max(own_peak, magnitude_bits(as_float(pair[0])));
        own_peak = max(own_peak, lost < INFINITY_BITS ? lost : 0);
    }
    const uint peak = team_max(team, own_peak);
    const int digits = fraction_digits(peak, 2 * PARAMS->places);

    /* Infinities of each sign are counted instead, in the two halves. */
    ulong own_sum = 0;
    FOR_OWN_PLACES (place, PARAMS->places) {
        global const uint *pair = cell_at(f, place, channel) + 2 * term;
        const float rounded = as_float(pair[0]), lost = as_float(pair[1]);
        if (peak < INFINITY_BITS)
            own_sum += fixed_of(rounded, digits) +
                       fixed_of(magnitude_bits(lost) < INFINITY_BITS ? lost : 0.0f, digits);
        else if (magnitude_bits(rounded) == INFINITY_BITS)
            own_sum += rounded > 0.0f ? 1 : 1UL << 32;
    }
    const ulong sum = team_sum(team, own_sum);
    const bool rises = (uint)sum != 0, falls = sum >> 32 != 0;
    *overflow = peak < INFINITY_BITS                       ? 0.0f
                : peak > INFINITY_BITS || (rises && falls) ? NAN
                : rises                                    ? INFINITY
                                                           : -INFINITY;
    return double_of(sum, -digits);
}

INLINE void work(const frame *f, team_t team, int channel)
{
    const long pixels = pixel_count(f, team);
    const double_bits count = double_of(max(pixels, 1L), 0);
    float overflow;
    const double_bits sum = total_of(f, team, channel, 0, &overflow);
#if SELF(CELL_WORDS) > 2
    /* These samples are less their mean, so little cancels. */
    const double_bits squares = total_of(f, team, channel, 1, &overflow);
    const double_bits scaled = double_sub(double_mul(squares, count), double_mul(sum, sum));
    const double_bits answer = (long)scaled <= 0 ? 0 : double_div(double_sqrt(scaled), count);
#else
    const double_bits answer =
        double_div(sum, PARAMS->statistic == STATISTIC_MEAN ? count : DOUBLE_ONE);
#endif
    if (MEMBER == 0)
        store_answer(f, channel,
                     !pixels             ? NO_ANSWER
                     : as_uint(overflow) ? from_float(overflow)
                                         : sample_of_double(answer));
}

#include "skeletons/team_walk.cl"

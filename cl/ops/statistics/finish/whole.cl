/* A sum, a count, a mean or a deviation, from cells of integers. */
#include "ops/statistics/finish/cells.cl"

INLINE long total_of(const frame *f, team_t team, int channel, int term)
{
    ulong sum = 0;
    FOR_OWN_PLACES (place, PARAMS->places) {
        global const uint *cell = cell_at(f, place, channel);
        sum += SELF(CELL_WORDS) == 1 ? *cell : ((global const ulong *)cell)[term];
    }
    return team_sum(team, sum);
}

/* About an integer next to the mean, the sum of squares is exact and nothing cancels. */
INLINE double_bits deviation_of(long pixels, long sum, ulong squares, ulong upper_squares)
{
    const long below = sum / pixels, rest = sum - below * pixels;
    const long pivot = below + (2 * rest > pixels) - (2 * rest < -pixels);
    const long excess = sum - pivot * pixels, twice = sum + excess;
    const ulong size = pivot < 0 ? -pivot : pivot, other = twice < 0 ? -twice : twice;

    const ulong low = squares + (upper_squares << 32), taken = size * other;
    const ulong high =
        (upper_squares >> 32) + (low < squares) - mul_hi(size, other) - (low < taken);
    const double_bits count = double_of(pixels, 0);
    const double_bits scaled = double_sub(double_mul(double_of_words(high, low - taken), count),
                                          double_of(excess * excess, 0));
    return scaled == 0 ? 0 : double_div(double_sqrt(scaled), count);
}

INLINE void work(const frame *f, team_t team, int channel)
{
    const long pixels = pixel_count(f, team), sum = total_of(f, team, channel, 0);
#if SELF(CELL_WORDS) > 2
    const ulong squares = total_of(f, team, channel, 1);
    const ulong upper_squares = IS_OF(s32) ? total_of(f, team, channel, 2) : 0;
    const double_bits answer = deviation_of(max(pixels, 1L), sum, squares, upper_squares);
#else
    const long divisor = PARAMS->statistic == STATISTIC_MEAN ? max(pixels, 1L) : 1;
    const double_bits answer = double_div(double_of(sum, 0), double_of(divisor, 0));
#endif
    if (MEMBER == 0)
        store_answer(f, channel, pixels ? sample_of_double(answer) : NO_ANSWER);
}

#include "skeletons/team_walk.cl"

/* A team makes a channel's table, which is a row of dst. The roundings are OpenCV's. */
#include "lib/doubles.cl"
#include "ops/levels/share.cl"
#include "ops/statistics/slot_count.cl"

INLINE void work(const frame *f, team_t team, int channel)
{
    ulong own = 0, own_lowest = 0, below;
    FOR_OWN_LEVELS (level) {
        const uint count = slot_count(f, channel, level);
        own_lowest = own == 0 && count != 0 ? (ulong)(LEVELS - level) << 32 | count : own_lowest;
        own += count;
    }
    const int pixels = team_scan(team, own, &below), at_lowest = team_max(team, own_lowest);
    const float rest = max(pixels - at_lowest, 1);
    /* A quotient of floats that is rounded to a double first still ends as the nearest float. */
    const float scale = double_to_float(double_div(double_of(WHITE, 0), double_of(rest, 0)));

    global sample_t *table = (global sample_t *)dst_row(f, 0, channel);
    int above_lowest = (int)below - at_lowest;
    FOR_OWN_LEVELS (level) {
        above_lowest += slot_count(f, channel, level);
        table[level] = at_lowest == pixels ? level : from_float((float)above_lowest * scale);
    }
}

#include "skeletons/team_walk.cl"

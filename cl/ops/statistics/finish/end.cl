/* The least or the greatest sample, from the ranks of ops/statistics/extrema.cl. */
#include "ops/statistics/finish/cells.cl"

/* Undoes key_of. */
INLINE sample_t sample_of_key(uint key)
{
    const uint sign = IS_OF(f32) || IS_OF(s32) ? 0x80000000 : 0x8000;
    key &= 2 * sign - 1;
    const uint bits = key < sign ? sign | (sign - key) : key - sign;
    if (IS_OF(f32) || IS_OF(f16))
        return from_float(IS_OF(f32) ? as_float(bits) : f16_to_float(bits));
    return sample_of_int(IS_OF(s16) || IS_OF(s32) ? key - sign : key);
}

INLINE void work(const frame *f, team_t team, int channel)
{
    const bool is_greatest = PARAMS->statistic == STATISTIC_GREATEST;
    ulong own = ULONG_MAX;
    FOR_OWN_PLACES (place, PARAMS->places)
        own = min(own, ((global const ulong *)cell_at(f, place, channel))[is_greatest]);
    const ulong rank = ~team_max(team, ~own);
    const uint key = rank >> 32;
    if (MEMBER == 0)
        store_answer(f, channel,
                     rank == ULONG_MAX ? NO_ANSWER : sample_of_key(is_greatest ? ~key : key));
}

#include "skeletons/team_walk.cl"

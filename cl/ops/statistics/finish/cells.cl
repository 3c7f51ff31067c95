/* What the kernels share that fold a reduction's cells into one pixel. A team takes a channel. The
   option OF_TYPE is the type that was reduced, and CELL_WORDS the size of a cell. */
#pragma once
#include "lib/doubles.cl"
#include "skeletons/team.cl"

#define IS_OF(type) (SELF(OF_TYPE) == type##_ID)

/* For a member's share of the places. */
#define FOR_OWN_PLACES(place, count)                                                               \
    ROLLED_FOR (int place = MEMBER; place < (count); place += TEAM_SIZE)

INLINE global const uint *cell_at(const frame *f, int place, int channel)
{
    const uint row = (uint)place / PARAMS->across, column = place - row * PARAMS->across;
    return (global const uint *)A(row)(f, row) + (column * CHANNELS + channel) * SELF(CELL_WORDS);
}

INLINE long pixel_count(const frame *f, team_t team)
{
#if SELF(HAS_MASK)
    ulong count = 0;
    FOR_OWN_PLACES (place, PARAMS->mask_places) {
        const uint row = (uint)place / PARAMS->mask_across;
        count += ((global const uint *)B(row)(f, row))[place - row * PARAMS->mask_across];
    }
    return team_sum(team, count);
#else
    return PARAMS->pixels;
#endif
}

INLINE sample_t sample_of_int(int v)
{
#if IS_FLOAT
    return from_float((float)v);
#else
    return saturated(v);
#endif
}

INLINE sample_t sample_of_double(double_bits v)
{
    return IS_FLOAT ? from_float(double_to_float(v)) : sample_of_int(double_to_int(v));
}

/* Of no pixels. */
#define NO_ANSWER from_float(NAN)

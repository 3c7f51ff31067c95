/* Where the pixels of a run lie in the source. */
#pragma once
#include "ops/warp/maps.cl"
#include "skeletons/cpu/lib.cl"

/* Short runs follow a slanting path better, and a lens's is nearly level. */
#define NATIVE_RUN (SELF(MAP) == MAP_LENS ? 64 : 32)

/* Mesa would unroll the loops over a run, and lose the points that they copy. */
#define RUN (IS_NATIVE_CPU ? NATIVE_RUN : MAY_BE_MESA ? 1 : 4)

typedef struct {
    int x[RUN], y[RUN];
    uint across[RUN], down[RUN];
    long offsets[RUN]; /* of the first tap, in bytes; 0 for a point that is not inside */
} located_run;

INLINE point point_in_run(const located_run *run, long i)
{
    return (point){ { run->x[i], run->across[i] }, { run->y[i], run->down[i] } };
}

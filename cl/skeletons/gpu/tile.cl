/* For walkers whose group shares out the work of a whole tile. */
#pragma once
#include "skeletons/gpu/group.cl"

#define TILE_WIDTH (SPAN * GROUP_WIDTH)
#define TILE_HEIGHT (ROWS * GROUP_HEIGHT)

/* quotient(i, inverse_of(n)) is i / n, exactly, while i * n is below 2^19 and i / n below 2^11. */
INLINE uint inverse_of(uint n)
{
    return (int)(0x1p21f * reciprocal(n)) + 2;
}

INLINE uint quotient(uint i, uint inverse)
{
    return i * inverse >> 21;
}

/* Counts each tile's levels, in a row of dst. Tiles that pass the source's edge reflect it. */
#include "lib/border.cl"
#include "ops/levels/clahe/params.cl"
#include "ops/statistics/reduce.cl"
#include "ops/statistics/slotting.cl"

#define SLOTS (1 << 8 * SOURCE_BYTES)
#define SLOT_OF(v) (v)

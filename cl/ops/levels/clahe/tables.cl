/* A team makes a tile's table. What the limit cuts off goes to all levels alike, and the remainder
   to evenly spaced ones.

   For u16, a row of dst is a tile's table. For u8, it is a cell between four tiles' centres, with a
   word for each level that holds all four entries, so that a pixel takes one load. */
#include "ops/levels/share.cl"

#if TYPE_IS(u8)

/* A cell that lies across the border of the grid takes the tiles that it has twice. */
INLINE void store_entry(const frame *f, int tile, int level, uchar entry)
{
    const int row = (uint)tile / PARAMS->across, column = tile - row * PARAMS->across;
    UNROLLED (corner, 4) {
        const int right = corner % 2, lower = corner / 2;
        const int x = column + 1 - right, y = row + 1 - lower;
        global uchar *word = dst_row(f, 0, y * (PARAMS->across + 1) + x) + 4 * level;
        const int twin_across = x == 0 || x == PARAMS->across;
        const int twin_down = y == 0 || y == PARAMS->down ? 2 : 0;
        word[corner] = entry;
        if (twin_across | twin_down)
            word[corner ^ twin_across] = word[corner ^ twin_down] =
                word[corner ^ twin_across ^ twin_down] = entry;
    }
}

#else

INLINE void store_entry(const frame *f, int tile, int level, ushort entry)
{
    ((global ushort *)dst_row(f, 0, tile))[level] = entry;
}

#endif

/* A CPU adds up a run of levels first, so that the rest vectorises. */
#if IS_NATIVE_CPU && TYPE_IS(u16)
#define RUN 256
#define LANE_FOR VECTOR_FOR
#else
#define RUN 1
#define LANE_FOR for
#endif

INLINE void work(const frame *f, team_t team, int tile)
{
    global const uint *counts = (global const uint *)A(row)(f, tile);
    const uint limit = PARAMS->limit;
    uint own = 0;
    FOR_OWN_LEVELS (level)
        own += min(counts[level], limit);
    ulong below;
    const uint cut = PARAMS->tile_width * PARAMS->tile_height - team_scan(team, own, &below);
    const int each = cut / LEVELS, spare = cut % LEVELS;
    const int spacing = LEVELS / max(spare, 1);
    const float per_level = reciprocal(spacing);

    uint kept = below;
    ROLLED_FOR (int first = MEMBER * OWN_LEVELS; first < (MEMBER + 1) * OWN_LEVELS; first += RUN) {
        int sums[RUN];
        LANE_FOR (int i = 0; i < RUN; i++)
            sums[i] = min(counts[first + i], limit);
        for (int i = 0; i < RUN; i++)
            sums[i] = kept += sums[i];
        LANE_FOR (int i = 0; i < RUN; i++) {
            /* The half keeps a quotient well clear of whole numbers. */
            const int level = first + i, given = (int)(((float)level + 0.5f) * per_level) + 1;
            const int sum = sums[i] + (level + 1) * each + min(given, spare);
            store_entry(f, tile, level, from_float((float)sum * PARAMS->scale));
        }
    }
}

#include "skeletons/team_walk.cl"

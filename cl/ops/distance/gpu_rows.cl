/* A group takes a stretch of one row. Its places are the first pixels of its spans, and of the span
   after them. While a round has fewer places than there are work-items, teams share each search. */
#include "ops/distance/root.cl"
#include "skeletons/gpu/group.cl"

#define CLOSER_EACH_ROUND 4

typedef struct {
    ulong offers[GROUP_SIZE]; /* a cost above its column, so that ties go to the left */
    int columns[GROUP_SIZE + 1];
} searches;
#define SHARED_T searches

INLINE uint cost_of(int across, uint gap)
{
    return (uint)mul24(across, across) + mul24(gap, gap);
}

/* Finds the column for a place, which lies from first to last. A team with none to search rests. */
INLINE void search(const frame *f, local searches *shared, global const ushort *gaps, int left,
                   int place, int first, int last, int team_size)
{
    const int x = clamp(left + place * SPAN, 0, SOURCE_WIDTH - 1), own_gap = gaps[x];
    const int member = LOCAL_INDEX & (team_size - 1);
    first = max(first, x - own_gap), last = min(last, x + own_gap);
    uint least = UINT_MAX, column = 0;
    for (int j = first + member; j <= last; j += team_size) {
        const uint cost = cost_of(x - j, gaps[j]);
        column = cost < least ? (uint)j : column;
        least = min(least, cost);
    }
    ulong best = upsample(least, column);
    shared->offers[LOCAL_INDEX] = best;
    barrier(CLK_LOCAL_MEM_FENCE);

    const int offers = member == 0 ? min(team_size, last - first + 1) : 0;
    for (int i = 1; i < offers; i++)
        best = min(best, shared->offers[LOCAL_INDEX + i]);
    if (offers > 0)
        shared->columns[place] = (int)best;
    barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void walk(const frame *f, local searches *shared, int x, int y)
{
    const int own = LOCAL_INDEX;
    global const ushort *gaps = A(row)(f, clamp(y, 0, SOURCE_HEIGHT - 1));
    x -= head_pixels(f, y - GEOMETRY.gather_y);
    const int left = x - own * SPAN;
    search(f, shared, gaps, left, own < GROUP_SIZE / 2 ? 0 : GROUP_SIZE, 0, SOURCE_WIDTH - 1,
           GROUP_SIZE / 2);
    ROLLED_FOR (int known_apart = GROUP_SIZE; known_apart > 1; known_apart /= CLOSER_EACH_ROUND) {
        const int apart = max(known_apart / CLOSER_EACH_ROUND, 1);
        const int place = own & -apart, known = own & -known_apart;
        const int last = shared->columns[known + known_apart];
        search(f, shared, gaps, left, place, shared->columns[known], place == known ? -1 : last,
               apart);
    }

    uint least[SPAN];
    UNROLLED (i, SPAN)
        least[i] = UINT_MAX;
    const int last = shared->columns[own + 1];
    for (int j = shared->columns[own]; j <= last; j++) {
        const uint gap = gaps[j];
        UNROLLED (i, SPAN)
            least[i] = min(least[i], cost_of(x + i - j, gap));
    }
    float distances[SPAN];
    UNROLLED (i, SPAN)
        distances[i] = distance_of(least[i]);
    emit(f, x, y, distances);
}

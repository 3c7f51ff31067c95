/* Raises dst's two numbers, which start at 0, to the inverted key of the least finite sample and to
   the key of the greatest. A job is a few rows. */
#include "ops/match/keys.cl"
#include "ops/match/team.cl"

#define job_count(f) PARAMS->jobs

typedef struct {
    uint ends[2][TEAM_SIZE];
} team_memory;

#if IS_GPU_SKELETON
#define FOLDING_FOR for
#endif

INLINE void do_job(const frame *f, TEAM_SPACE team_memory *shared, int job)
{
    const int top = job * PARAMS->rows_each, bottom = min(top + PARAMS->rows_each, SOURCE_HEIGHT);
    uint low = 0, high = 0;
    ROLLED_FOR (int y = top; y < bottom; y++) {
        global const a_t *row = A(row)(f, y);
        FOLDING_FOR (int i = MEMBER; i < SOURCE_WIDTH * A(CHANNELS); i += TEAM_SIZE) {
            const uint key = KEY_OF(row[i]), mask = IS_FINITE(key) ? ~0u : 0;
            low = low > (~key & mask) ? low : ~key & mask;
            high = high > (key & mask) ? high : key & mask;
        }
    }
    ROLLED_FOR (int reach = TEAM_SIZE / 2; reach > 0; reach /= 2) {
        if (MEMBER >= reach && MEMBER < 2 * reach)
            shared->ends[0][MEMBER] = low, shared->ends[1][MEMBER] = high;
        meet();
        if (MEMBER < reach) {
            low = max(low, shared->ends[0][MEMBER + reach]);
            high = max(high, shared->ends[1][MEMBER + reach]);
        }
    }
    if (MEMBER == 0) {
        atomic_max((global uint *)dst_row(f, 0, 0), low);
        atomic_max((global uint *)dst_row(f, 0, 0) + 1, high);
    }
}

#include "ops/match/team_walk.cl"

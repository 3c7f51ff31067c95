/* One team finds a template's moments. */
#include "ops/match/sums.cl"
#include "ops/match/team.cl"

#define ACROSS (TEAM_SIZE < 32 ? TEAM_SIZE : 32)
#define job_count(f) 1

typedef struct {
    sum_t sums[SUMS][TEAM_SIZE];
} team_memory;

INLINE void add_share(const frame *f, sum_t *sums)
{
    for (int y = MEMBER / ACROSS; y < SOURCE_HEIGHT; y += TEAM_SIZE / ACROSS)
        for (int x = MEMBER % ACROSS; x < SOURCE_WIDTH; x += ACROSS)
            EACH_SOURCE_CHANNEL (c) {
                const int v = A(row)(f, y)[x * SOURCE_CHANNELS + c];
                sums[c] += (sum_t)v;
                sums[SQUARES] += product_of(v, v);
            }
}

INLINE void store_moments(const frame *f, const sum_t *sums)
{
    global template_moments *out = (global template_moments *)dst_row(f, 0, 0);
    out->inverse_norm = inverse_norm(energy_of(PARAMS, sums));
    EACH_SOURCE_CHANNEL (c) {
        const int mean = nearest_mean(PARAMS, sums[c]);
        out->whole[c] = mean;
        out->fraction[c] = rest_of(PARAMS, sums[c], mean) * PARAMS->inverse_area;
    }
}

INLINE void do_job(const frame *f, TEAM_SPACE team_memory *shared, int job)
{
    sum_t sums[SUMS] = { 0 };
    add_share(f, sums);
    ROLLED_FOR (int reach = TEAM_SIZE / 2; reach > 0; reach /= 2) {
        if (MEMBER >= reach && MEMBER < 2 * reach)
            EACH_SUM (k)
                shared->sums[k][MEMBER] = sums[k];
        meet();
        if (MEMBER < reach)
            EACH_SUM (k)
                sums[k] += shared->sums[k][MEMBER + reach];
    }
    if (MEMBER == 0)
        store_moments(f, sums);
}

#include "ops/match/team_walk.cl"

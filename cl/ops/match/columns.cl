/* Transforms a strip of each channel down its columns, in place. For the template that is all. An
   image's are multiplied by the template's, which are the second input, and their sum goes back,
   into the first channel's place. A member reads only those points of dst that it writes itself. */
#include "ops/match/fft.cl"

#define LANE_BITS (PARAMS->column_bits - VECTOR_BITS)
#define STRIP_POINTS (1 << (PARAMS->height_bits + LANE_BITS))
#define FOR_OWN_POINTS(n) for (int n = MEMBER; n < STRIP_POINTS; n += TEAM_SIZE)

INLINE void multiply(const frame *f, TEAM_SPACE team_memory *shared, int strip, int c,
                     global complex_t *total)
{
    global const complex_t *factors = (global const complex_t *)B(row)(f, c) + strip * STRIP_POINTS;
    FOR_OWN_POINTS (n) {
        const complex_t factor = factors[n], own = POINT(n);
        complex_t product = TIMES(own, factor.lo, -factor.hi);
        if (c > 0)
            product += total[n];
        if (c + 1 < PARAMS->channels)
            total[n] = product;
        else
            POINT(n) = product;
    }
}

INLINE void do_job(const frame *f, TEAM_SPACE team_memory *shared, int job)
{
    const int strip_bits = PARAMS->width_bits - PARAMS->column_bits;
    const int strip = job & ((1 << strip_bits) - 1), first = (job >> strip_bits) * PARAMS->channels;
    global complex_t *total = (global complex_t *)dst_row(f, 0, first) + strip * STRIP_POINTS;
    ROLLED_FOR (int c = 0; c < PARAMS->channels; c++) {
        global complex_t *own = (global complex_t *)dst_row(f, 0, first + c) + strip * STRIP_POINTS;
        FOR_OWN_POINTS (n)
            POINT(n) = own[n];
        transform(f, shared, PARAMS->height_bits, LANE_BITS);
        if (PARAMS->is_template)
            FOR_OWN_POINTS (n)
                own[n] = POINT(n);
        else
            multiply(f, shared, strip, c, total);
    }
    if (PARAMS->is_template)
        return;
    transform_back(f, shared, PARAMS->height_bits, LANE_BITS);
    FOR_OWN_POINTS (n)
        total[n] = POINT(n);
}

#include "ops/match/team_walk.cl"

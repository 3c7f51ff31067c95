/* Transforms rows of a pair of tiles back, and stores the places at which the template fits. */
#include "ops/match/rows.cl"

/* How many of a tile's places are in dst, across and down. */
INLINE int2 extent_of(const frame *f, int2 corner)
{
    return (int2)(min(PARAMS->step_x, PARAMS->result_width - corner.x),
                  min(PARAMS->step_y, PARAMS->result_height - corner.y));
}

INLINE global float *result_row(const frame *f, int2 corner, int y)
{
    return (global float *)dst_row(f, 0, corner.y + y) + corner.x;
}

#if SELF(IN_VECTORS)

INLINE void load_rows(const frame *f, team_memory *shared, int top, global const float *spectrum)
{
    ROLLED_FOR (int x = 0; x < ROW_POINTS; x += 8) {
        global const float8 *from = (global const float8 *)spectrum + block_place(f, top, x);
        prefetch_bytes(from + block_place(f, 0, 4 * 8), 8 * sizeof(complex_t));
        UNROLLED (part, 2) {
            float8 block[8];
            UNROLLED (k, 8)
                block[k] = from[2 * k + part];
            transpose_eight(block);
            UNROLLED (k, 8)
                HALF_OF_POINT(x + k, part) = block[k];
        }
    }
}

INLINE void store_tile(const frame *f, team_memory *shared, int2 corner, int top, int part)
{
    const int2 extent = extent_of(f, corner);
    transpose_blocks(shared, extent.x, part);
    ROLLED_FOR (int line = 0; line < min(8, extent.y - top); line++) {
        global float *to = result_row(f, corner, top + line);
        long x = 0;
        ROLLED_FOR (; x + 8 <= extent.x; x += 8)
            UNALIGNED(global, int8, to + x) = as_int8(HALF_OF_POINT(x + line, part));
        ROLLED_FOR (int k = 0; x + k < extent.x; k++)
            to[x + k] = ((const float *)&HALF_OF_POINT(x + line, part))[k];
    }
}

#else

INLINE void load_rows(const frame *f, TEAM_SPACE team_memory *shared, int top,
                      global const float *spectrum)
{
    for (int n = MEMBER; n < ROW_POINTS; n += TEAM_SIZE) {
        const int2 places = places_of(f, top, n);
        POINT(places.y) = ((global const float2 *)spectrum)[places.x];
    }
}

INLINE void store_tile(const frame *f, TEAM_SPACE team_memory *shared, int2 corner, int top,
                       int part)
{
    const int2 extent = extent_of(f, corner);
    for (int n = MEMBER; n < ROW_POINTS; n += TEAM_SIZE) {
        const int line = n >> PARAMS->width_bits, x = n & ((1 << PARAMS->width_bits) - 1);
        const float2 point = POINT((x << PARAMS->row_bits) + line);
        if (x < extent.x && top + line < extent.y)
            result_row(f, corner, top + line)[x] = part ? point.y : point.x;
    }
}

#endif

INLINE void do_job(const frame *f, TEAM_SPACE team_memory *shared, int job)
{
    const int pair = spectrum_of(f, job), top = top_of(f, job);
    if (top >= extent_of(f, corner_of(f, 2 * pair)).y)
        return;
    load_rows(f, shared, top, A(row)(f, pair * PARAMS->channels));
    transform_back(f, shared, PARAMS->width_bits, ROW_LANE_BITS);
    ROLLED_FOR (int part = 0; part < 2; part++)
        store_tile(f, shared, corner_of(f, 2 * pair + part), top, part);
}

#include "ops/match/team_walk.cl"

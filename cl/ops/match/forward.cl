/* Reads rows of a pair of tiles, and stores their transforms. The second input is the template's
   moments. The template loses its mean, and an image's tile one of its own samples, which changes
   no product but keeps a bright tile's rounding errors small. Outside the image all is 0. */
#include "ops/match/levels.cl"
#include "ops/match/rows.cl"

/* What to take from the samples, one part after the other. */
INLINE float2 offset_of(const frame *f, int2 corner, int c)
{
    global const template_moments *moments = (global const template_moments *)B(row)(f, 0);
    if (PARAMS->is_template)
        return (float2)(moments->whole[c], moments->fraction[c]);
    const int x = min(corner.x + (1 << PARAMS->width_bits) / 2, SOURCE_WIDTH - 1);
    const int y = min(corner.y + (1 << PARAMS->height_bits) / 2, SOURCE_HEIGHT - 1);
    return (float2)(A(row)(f, y)[x * SOURCE_CHANNELS + c], 0.0f);
}

INLINE float level_at(const frame *f, int x, int y, int c, float2 offset)
{
    const bool is_inside = x < SOURCE_WIDTH && y < SOURCE_HEIGHT;
    return is_inside ? A(row)(f, y)[x * SOURCE_CHANNELS + c] - offset.x - offset.y : 0.0f;
}

#if SELF(IN_VECTORS)

INLINE float8 eight_levels(global const a_t *from)
{
    enum { STEP = SOURCE_CHANNELS };
    return CONVERT(float8,
                   ((int8)(from[0], from[STEP], from[2 * STEP], from[3 * STEP], from[4 * STEP],
                           from[5 * STEP], from[6 * STEP], from[7 * STEP])));
}

/* Each run of eight points takes a block, which is then turned over. */
INLINE void read_tile(const frame *f, team_memory *shared, int2 corner, int top, int c, int part)
{
    const float2 offset = offset_of(f, corner, c);
    ROLLED_FOR (int line = 0; line < 8; line++) {
        const int y = corner.y + top + line;
        const int inside = y < SOURCE_HEIGHT ? min(SOURCE_WIDTH - corner.x, ROW_POINTS) : 0;
        global const a_t *from = A(row)(f, inside ? y : 0) + corner.x * SOURCE_CHANNELS + c;
        long x = 0;
        ROLLED_FOR (; x + 8 <= inside; x += 8)
            HALF_OF_POINT(x + line, part) =
                eight_levels(from + x * SOURCE_CHANNELS) - offset.x - offset.y;
        ROLLED_FOR (long rest = x; rest < ROW_POINTS; rest += 8)
            HALF_OF_POINT(rest + line, part) = 0.0f;
        ROLLED_FOR (int k = 0; x + k < inside; k++)
            ((float *)&HALF_OF_POINT(x + line, part))[k] =
                level_at(f, corner.x + x + k, y, c, offset);
    }
    transpose_blocks(shared, ROW_POINTS, part);
}

INLINE void read_pair(const frame *f, team_memory *shared, int pair, int top, int c)
{
    ROLLED_FOR (int part = 0; part < 2; part++)
        read_tile(f, shared, corner_of(f, 2 * pair + part), top, c, part);
}

INLINE void store_rows(const frame *f, const team_memory *shared, int top, global uchar *spectrum)
{
    ROLLED_FOR (int x = 0; x < ROW_POINTS; x += 8) {
        global float8 *to = (global float8 *)spectrum + block_place(f, top, x);
        UNROLLED (part, 2) {
            float8 block[8];
            UNROLLED (k, 8)
                block[k] = HALF_OF_POINT(x + k, part);
            transpose_eight(block);
            UNROLLED (k, 8)
                to[2 * k + part] = block[k];
        }
    }
}

#else

INLINE void read_pair(const frame *f, TEAM_SPACE team_memory *shared, int pair, int top, int c)
{
    const int2 first = corner_of(f, 2 * pair), second = corner_of(f, 2 * pair + 1);
    const float2 first_offset = offset_of(f, first, c), second_offset = offset_of(f, second, c);
    for (int n = MEMBER; n < ROW_POINTS; n += TEAM_SIZE) {
        const int line = n >> PARAMS->width_bits, x = n & ((1 << PARAMS->width_bits) - 1);
        POINT((x << PARAMS->row_bits) + line) =
            (float2)(level_at(f, first.x + x, first.y + top + line, c, first_offset),
                     level_at(f, second.x + x, second.y + top + line, c, second_offset));
    }
}

INLINE void store_rows(const frame *f, TEAM_SPACE const team_memory *shared, int top,
                       global uchar *spectrum)
{
    for (int n = MEMBER; n < ROW_POINTS; n += TEAM_SIZE) {
        const int2 places = places_of(f, top, n);
        ((global float2 *)spectrum)[places.x] = POINT(places.y);
    }
}

#endif

INLINE void do_job(const frame *f, TEAM_SPACE team_memory *shared, int job)
{
    const int spectrum = spectrum_of(f, job), top = top_of(f, job);
    read_pair(f, shared, spectrum / SOURCE_CHANNELS, top, spectrum % SOURCE_CHANNELS);
    transform(f, shared, PARAMS->width_bits, ROW_LANE_BITS);
    store_rows(f, shared, top, dst_row(f, 0, spectrum));
}

#include "ops/match/team_walk.cl"

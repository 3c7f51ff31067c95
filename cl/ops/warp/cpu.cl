/* A run of pixels is located in one loop that vectorises, and then sampled as if all of it were
   inside the source. The few pixels that are not are done again, one by one. */
#pragma once
#include "ops/warp/cpu_inside.cl"
#include "ops/warp/cpu_run.cl"
#include "ops/warp/maps.cl"
#include "ops/warp/taps.cl"
#include "skeletons/cpu/lib.cl"

INLINE void note_point(located_run *run, long i, point p)
{
    run->x[i] = p.x.index;
    run->y[i] = p.y.index;
    run->across[i] = p.x.fraction;
    run->down[i] = p.y.fraction;
}

INLINE long offset_of(const frame *f, uint x, uint y)
{
    return (ulong)y * (uint)A(step)(f) + x * PIXEL_BYTES;
}

/* Sets the offsets, and gives the number of points that are inside. */
INLINE int address_run(const frame *f, located_run *run)
{
    int inside_count = 0;
    VECTOR_FOR (long i = 0; i < RUN; i++) {
        const bool inside = is_inside(f, point_in_run(run, i), INSIDE_MARGIN);
        const uint x = inside ? run->x[i] - TAPS_BEFORE : 0;
        const uint y = inside ? run->y[i] - TAPS_BEFORE : 0;
        run->offsets[i] = offset_of(f, x, y);
        inside_count += inside;
    }
    return inside_count;
}

#if IS_AFFINE || SELF(MAP) == MAP_PERSPECTIVE

/* Always a whole run, though only `count` of its pixels are wanted. It ends as address_run does. */
INLINE int locate_run(const frame *f, int x, int y, int count, located_run *run)
{
#if IS_AFFINE
    const affine_map map = map_of_item(f);
    const long across = affine_position(&map, 0, x, y, FRACTION_BITS);
    const long down = affine_position(&map, 1, x, y, FRACTION_BITS);
    VECTOR_FOR (long i = 0; i < RUN; i++)
        note_point(run, i,
                   (point){ coordinate_of(across + i * map.along_x[0], FRACTION_BITS),
                            coordinate_of(down + i * map.along_x[1], FRACTION_BITS) });
#else
    VECTOR_FOR (int i = 0; i < RUN; i++)
        note_point(run, i, perspective_point(&PARAMS->map, x + i, y, FRACTION_BITS));
#endif
    return address_run(f, run);
}

#else

INLINE void find_positions(const frame *f, int x, int y, int count, float *across, float *down)
{
#if SELF(MAP) == MAP_LENS
    /* lens_point, in loops whose constants fit the registers. */
    const lens_map *map = &PARAMS->map;
    const float v = on_plane(&map->y, y);
    float u[RUN] ALIGNED, r2[RUN] ALIGNED, stretch[RUN] ALIGNED;
    VECTOR_FOR (int i = 0; i < RUN; i++) {
        u[i] = on_plane(&map->x, x + i);
        r2[i] = u[i] * u[i] + v * v;
    }
    VECTOR_FOR (int i = 0; i < RUN; i++)
        stretch[i] = lens_stretch(map, u[i], v, r2[i]);
    VECTOR_FOR (int i = 0; i < RUN; i++) {
        across[i] = lens_position(&map->x, x + i, u[i], r2[i], stretch[i]);
        down[i] = lens_position(&map->y, y, v, r2[i], stretch[i]);
    }
#else
    B(copy_line)(f, x, y, count, across);
    C(copy_line)(f, x, y, count, down);
    for (int i = count; i < RUN; i++)
        across[i] = across[0], down[i] = down[0];
#endif
}

/* Whether a run's positions all lie from `first`, which is not negative, to `last`. There the bits
   of floats are in order, and those of any other float, or of a NaN, lie beyond. */
INLINE bool lie_between(const float *positions, int first, int last)
{
    const uint start = as_uint((float)first);
    uint farthest = 0;
    VECTOR_FOR (long i = 0; i < RUN; i++) {
        const uint way = as_uint(positions[i]) - start;
        farthest = way > farthest ? way : farthest;
    }
    return first <= last & farthest <= as_uint((float)last) - start;
}

/* Most runs lie well inside, where no position needs taming. */
INLINE int locate_run(const frame *f, int x, int y, int count, located_run *run)
{
    enum { TAPS_AFTER = TAPS - 1 - TAPS_BEFORE };
    float across[RUN] ALIGNED, down[RUN] ALIGNED;
    find_positions(f, x, y, count, across, down);
    if (!lie_between(across, TAPS_BEFORE + INSIDE_MARGIN,
                     SOURCE_WIDTH - 1 - TAPS_AFTER - INSIDE_MARGIN) ||
        !lie_between(down, TAPS_BEFORE, SOURCE_HEIGHT - 1 - TAPS_AFTER)) {
        VECTOR_FOR (long i = 0; i < RUN; i++)
            note_point(run, i, point_of_floats(across[i], down[i], FRACTION_BITS));
        return address_run(f, run);
    }
    VECTOR_FOR (long i = 0; i < RUN; i++) {
        const coordinate column = bounded_coordinate(across[i], FRACTION_BITS, false);
        const coordinate row = bounded_coordinate(down[i], FRACTION_BITS, false);
        run->across[i] = column.fraction;
        run->down[i] = row.fraction;
        run->offsets[i] = offset_of(f, column.index - TAPS_BEFORE, row.index - TAPS_BEFORE);
    }
    return RUN;
}

#endif

INLINE bool is_all_beyond(const frame *f, const located_run *run)
{
    int near_count = 0;
    VECTOR_FOR (long i = 0; i < RUN; i++)
        near_count += sides_beyond(f, point_in_run(run, i)) == 0;
    return near_count == 0;
}

#define ROWS_AHEAD 6

/* A lens keeps rows nearly level, so few of a run's pixels start a line of the cache. */
#define FETCH_STEP (SELF(MAP) != MAP_LENS ? 2 : PIXEL_BYTES > 8 ? 4 : 8)

/* The hardware cannot see a slanting path coming. Later rows mostly go on as the last one did, and
   a wrong guess, even at an address outside the image, costs nothing. */
INLINE void fetch_ahead(const frame *f, const located_run *run, long *last_offset)
{
#if IS_NATIVE_CPU
    const long lead = (run->offsets[RUN / 2] - *last_offset) * ROWS_AHEAD;
    *last_offset = run->offsets[RUN / 2];
    SCALAR_FOR (long i = 0; i < RUN; i += FETCH_STEP)
        __builtin_prefetch((const char *)(size_t)A(row)(f, 0) + run->offsets[i] + lead);
#endif
}

INLINE void warp_run(const frame *f, int x, int y, int count, long *last_offset, sample_t *out)
{
    located_run run ALIGNED;
    const int inside_count = locate_run(f, x, y, count, &run);
    if (inside_count > 0) {
        fetch_ahead(f, &run, last_offset);
        sample_run((global const uchar *)A(row)(f, 0), A(step)(f), &run, out);
    }
    if (inside_count == RUN)
        return;
    if (inside_count == 0 && is_flat_beyond(f) && is_all_beyond(f, &run)) {
        VECTOR_FOR (long i = 0; i < RUN; i++)
            border_value(f, out + i * CHANNELS);
        return;
    }
    ROLLED_FOR (long i = 0; i < count; i++)
        if (!is_inside(f, point_in_run(&run, i), INSIDE_MARGIN))
            sample_anywhere(f, point_in_run(&run, i), out + i * CHANNELS);
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    sample_t out[(SPAN + RUN) * CHANNELS + SLACK] ALIGNED;
    long last_offsets[SPAN / RUN] = { 0 };
    for (int row = y; row < y + height; row++) {
#if SELF(MAP) == MAP_IMAGES
        B(prefetch)(f, x, min(row + 2, y + height - 1), width);
        C(prefetch)(f, x, min(row + 2, y + height - 1), width);
#endif
        for (int i = 0; i < width; i += RUN)
            warp_run(f, x + i, row, min(RUN, width - i), last_offsets + i / RUN,
                     out + i * CHANNELS);
        emit(f, x, row, width, out);
    }
}

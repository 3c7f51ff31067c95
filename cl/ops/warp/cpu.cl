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

/* Always a whole run, though only `count` of its pixels are wanted. */
INLINE void locate_run(const frame *f, int x, int y, int count, located_run *run)
{
#if IS_AFFINE
    const affine_map map = map_of_item(f);
    const long across = affine_position(&map, 0, x, y, FRACTION_BITS);
    const long down = affine_position(&map, 1, x, y, FRACTION_BITS);
    VECTOR_FOR (long i = 0; i < RUN; i++)
        note_point(run, i,
                   (point){ coordinate_of(across + i * map.along_x[0], FRACTION_BITS),
                            coordinate_of(down + i * map.along_x[1], FRACTION_BITS) });
#elif SELF(MAP) == MAP_PERSPECTIVE
    VECTOR_FOR (int i = 0; i < RUN; i++)
        note_point(run, i, perspective_point(&PARAMS->map, x + i, y, FRACTION_BITS));
#elif SELF(MAP) == MAP_LENS
    VECTOR_FOR (int i = 0; i < RUN; i++)
        note_point(run, i, lens_point(&PARAMS->map, x + i, y, FRACTION_BITS));
#else
    float across[RUN] ALIGNED, down[RUN] ALIGNED;
    B(copy_line)(f, x, y, count, across);
    C(copy_line)(f, x, y, count, down);
    for (int i = count; i < RUN; i++)
        across[i] = across[0], down[i] = down[0];
    VECTOR_FOR (long i = 0; i < RUN; i++)
        note_point(run, i, point_of_floats(across[i], down[i], FRACTION_BITS));
#endif
}

/* Sets the offsets, and gives the number of points that are inside. */
INLINE int address_run(const frame *f, located_run *run)
{
    int inside_count = 0;
    VECTOR_FOR (long i = 0; i < RUN; i++) {
        const bool inside = is_inside(f, point_in_run(run, i), INSIDE_MARGIN);
        const uint x = inside ? run->x[i] - TAPS_BEFORE : 0;
        const uint y = inside ? run->y[i] - TAPS_BEFORE : 0;
        run->offsets[i] = (ulong)y * (uint)A(step)(f) + x * PIXEL_BYTES;
        inside_count += inside;
    }
    return inside_count;
}

INLINE bool is_all_beyond(const frame *f, const located_run *run)
{
    int near_count = 0;
    VECTOR_FOR (long i = 0; i < RUN; i++)
        near_count += sides_beyond(f, point_in_run(run, i)) == 0;
    return near_count == 0;
}

#define ROWS_AHEAD 6

/* The hardware cannot see a slanting path coming. Later rows mostly go on as the last one did, and
   a wrong guess, even at an address outside the image, costs nothing. */
INLINE void fetch_ahead(const frame *f, const located_run *run, long *last_offset)
{
#if IS_NATIVE_CPU
    const long lead = (run->offsets[RUN / 2] - *last_offset) * ROWS_AHEAD;
    *last_offset = run->offsets[RUN / 2];
    SCALAR_FOR (long i = 0; i < RUN; i += 2)
        __builtin_prefetch((const char *)(size_t)A(row)(f, 0) + run->offsets[i] + lead);
#endif
}

INLINE void warp_run(const frame *f, int x, int y, int count, long *last_offset, sample_t *out)
{
    located_run run ALIGNED;
    locate_run(f, x, y, count, &run);
    const int inside_count = address_run(f, &run);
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

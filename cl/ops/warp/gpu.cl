#include "ops/warp/gpu_inside.cl"
#include "ops/warp/taps.cl"
#include "skeletons/gpu/linear.cl"

INLINE void step_span(const affine_map *map, long across, long down, point *points)
{
    UNROLLED_FOR (int i = 0; i < SPAN; i++, across += map->along_x[0], down += map->along_x[1])
        points[i] =
            (point){ coordinate_of(across, FRACTION_BITS), coordinate_of(down, FRACTION_BITS) };
}

INLINE void locate_span(const frame *f, int x, int y, point *points)
{
#if IS_AFFINE
    const affine_map map = map_of_item(f);
    step_span(&map, affine_position(&map, 0, x, y, FRACTION_BITS),
              affine_position(&map, 1, x, y, FRACTION_BITS), points);
#elif SELF(MAP) == MAP_PERSPECTIVE
    UNROLLED (i, SPAN)
        points[i] = perspective_point(&PARAMS->map, (float)x + i, y, FRACTION_BITS);
#else
    float across[SPAN], down[SPAN];
    y = clamp(y, 0, GEOMETRY.gather_height - 1);
    B(span)(f, x, y, SPAN, across);
    C(span)(f, x, y, SPAN, down);
    UNROLLED (i, SPAN)
        points[i] = point_of_floats(across[i], down[i], FRACTION_BITS);
#endif
}

/* In one copy of the code. The points move along, since indexing them would put them in memory. */
INLINE void sample_in_turn(const frame *f, point *points, sample_t *out)
{
    ROLLED_FOR (int i = 0; i < SPAN; i++) {
        sample_t pixel[CHANNELS];
        if (TAPS == 4 && A(IS_PLAIN) &&is_inside(f, points[0], INSIDE_MARGIN))
            sample_inside(f, points[0], pixel);
        else
            sample_anywhere(f, points[0], pixel);
        UNROLLED_FOR (int k = 0; k + 1 < SPAN; k++)
            points[k] = points[k + 1];
        UNROLLED_FOR (int k = 0; k < SPAN * CHANNELS; k++)
            out[k] = k + CHANNELS < SPAN * CHANNELS ? out[k + CHANNELS] : pixel[k % CHANNELS];
    }
}

INLINE void sample_span(const frame *f, point *points, sample_t *out)
{
    /* An affine span's ends tell where all of it lies. */
    const int stride = IS_AFFINE && SPAN > 1 ? SPAN - 1 : 1;
    bool all_inside = TAPS < 4;
    UNROLLED_FOR (int i = 0; i < SPAN; i += stride)
        all_inside &= is_inside(f, points[i], INSIDE_MARGIN);
    if (all_inside) {
        UNROLLED (i, SPAN)
            sample_inside(f, points[i], out + i * CHANNELS);
        return;
    }
    int sides = is_flat_beyond(f) ? ~0 : 0;
    UNROLLED_FOR (int i = 0; i < SPAN; i += stride)
        sides &= sides_beyond(f, points[i]);
    UNROLLED (i, SPAN)
        border_value(f, out + i * CHANNELS);
    if (!sides)
        sample_in_turn(f, points, out);
}

INLINE void walk_directly(const frame *f, int x, int y)
{
    ROLLED_FOR (int row = y; row < y + ROWS; row++) {
        point points[SPAN];
        sample_t out[SPAN * CHANNELS];
        locate_span(f, x, row, points);
        sample_span(f, points, out);
        emit(f, x, row, out);
    }
}

#if IS_AFFINE && A(IS_PLAIN) &&TAPS > 1
#include "ops/warp/gpu_staged.cl"
#else
#define walk walk_directly
#endif

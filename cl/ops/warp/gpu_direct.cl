/* Each work-item locates its own pixels, and samples them from global memory. */
#pragma once
#include "ops/warp/gpu_inside.cl"

INLINE void step_span(const affine_map *map, long across, long down, point *points)
{
    UNROLLED (i, SPAN) {
        points[i] =
            (point){ coordinate_of(across, FRACTION_BITS), coordinate_of(down, FRACTION_BITS) };
        across += map->along_x[0], down += map->along_x[1];
    }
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
#elif SELF(MAP) == MAP_LENS
    UNROLLED (i, SPAN)
        points[i] = lens_point(&PARAMS->map, (float)x + i, y, FRACTION_BITS);
#else
    float across[SPAN], down[SPAN];
    y = clamp(y, 0, GEOMETRY.gather_height - 1);
    B(span)(f, x, y, SPAN, across);
    C(span)(f, x, y, SPAN, down);
    UNROLLED (i, SPAN)
        points[i] = point_of_floats(across[i], down[i], FRACTION_BITS);
#endif
}

/* For a loop over a span that is not unrolled, and samples points[0] at each turn. Points and
   pixels move along, since indexing them would put them in memory. */
INLINE void move_along(point *points, const sample_t *pixel, sample_t *out)
{
    UNROLLED_UP_TO (k, SPAN - 1, SPAN) {
        points[k].x.index = points[k + 1].x.index, points[k].x.fraction = points[k + 1].x.fraction;
        points[k].y.index = points[k + 1].y.index, points[k].y.fraction = points[k + 1].y.fraction;
    }
    EACH_SPAN_SAMPLE (k)
        out[k] = k + CHANNELS < SPAN * CHANNELS ? out[k + CHANNELS] : pixel[k % CHANNELS];
}

INLINE void sample_in_turn(const frame *f, point *points, sample_t *out)
{
    ROLLED_FOR (int i = 0; i < UNSEEN(SPAN); i++) {
        sample_t pixel[CHANNELS];
        if (TAPS == 4 && A(IS_PLAIN) &&is_inside(f, points[0], INSIDE_MARGIN))
            sample_inside(f, points[0], pixel);
        else
            sample_anywhere(f, points[0], pixel);
        move_along(points, pixel, out);
    }
}

/* An affine span's ends tell where all of it lies. */
#define TELLS_OF_SPAN(i) (!IS_AFFINE || (i) == 0 || (i) == SPAN - 1)

INLINE void sample_span(const frame *f, point *points, sample_t *out)
{
    bool all_inside = TAPS < 4;
    UNROLLED (i, SPAN)
        all_inside &= !TELLS_OF_SPAN(i) || is_inside(f, points[i], INSIDE_MARGIN);
    if (all_inside) {
        UNROLLED (i, SPAN)
            sample_inside(f, points[i], out + i * CHANNELS);
        return;
    }
    int sides = is_flat_beyond(f) ? ~0 : 0;
    UNROLLED (i, SPAN)
        sides &= TELLS_OF_SPAN(i) ? sides_beyond(f, points[i]) : ~0;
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

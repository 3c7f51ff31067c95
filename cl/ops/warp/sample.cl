#include "ops/warp/taps.cl"

INLINE point locate(const frame *f, int x, int y)
{
#if IS_AFFINE
    const affine_map map = map_of_item(f);
    return affine_point(&map, x, y, FRACTION_BITS);
#elif SELF(MAP) == MAP_PERSPECTIVE
    return perspective_point(&PARAMS->map, x, y, FRACTION_BITS);
#elif SELF(MAP) == MAP_LENS
    return lens_point(&PARAMS->map, x, y, FRACTION_BITS);
#else
    float across, down;
    B(at)(f, x, y, &across);
    C(at)(f, x, y, &down);
    return point_of_floats(across, down, FRACTION_BITS);
#endif
}

INLINE void sample(const frame *f, int x, int y, sample_t *out)
{
    sample_anywhere(f, locate(f, x, y), out);
}

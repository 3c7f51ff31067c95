/* 1 where a warp's position is inside the source, and elsewhere 0. */
#include "ops/warp/params.cl"

INLINE sample_t SELF(covers)(const params_t *params, point p)
{
    return (uint)p.x.index < (uint)params->source_width &
           (uint)p.y.index < (uint)params->source_height;
}

#if SELF(MAP) == MAP_AFFINE

INLINE void STAGE(const params_t *params, position at, sample_t *out)
{
    *out = SELF(covers)(params, affine_point(&params->map, at.x, at.y, 0));
}

#elif SELF(MAP) == MAP_AFFINE_LIST

INLINE void STAGE(const params_t *params, position at, global const void *table, sample_t *out)
{
    const affine_map map = READ_AFFINE_MAP(table, at.item);
    *out = SELF(covers)(params, affine_point(&map, at.x, at.y, 0));
}

#elif SELF(MAP) == MAP_PERSPECTIVE

INLINE void STAGE(const params_t *params, position at, sample_t *out)
{
    *out = SELF(covers)(params, perspective_point(&params->map, at.x, at.y, 0));
}

#elif SELF(MAP) == MAP_LENS

INLINE void STAGE(const params_t *params, position at, sample_t *out)
{
    *out = SELF(covers)(params, lens_point(&params->map, at.x, at.y, 0));
}

#else

INLINE void STAGE(const params_t *params, position at, const float *x, const float *y,
                  sample_t *out)
{
    *out = SELF(covers)(params, point_of_floats(*x, *y, 0));
}

#endif

#include "ops/warp.h"

#include <math.h>

ASSERT_NO_TAIL_PADDING(climg_lens, k3);

static climg_status require_camera(const char *name, const climg_camera *camera)
{
    REQUIRE(camera->fx > 0 && camera->fy > 0 && isfinite(camera->fx) && isfinite(camera->fy),
            "%s has fx = %g and fy = %g, but a focal length is a positive number of pixels", name,
            camera->fx, camera->fy);
    REQUIRE(isfinite(camera->cx) && isfinite(camera->cy),
            "%s has cx = %g and cy = %g, but both must be finite", name, camera->cx, camera->cy);
    return CLIMG_OK;
}

static climg_status read_axis(double focal, double centre, double new_focal, double new_centre,
                              cl_float tangential, lens_axis *out)
{
    const double zoom = focal / new_focal;
    cl_float v[5];
    TRY(read_floats(
        "the map between the cameras",
        (double[]){ new_centre, 1 / new_focal, zoom, centre - zoom * new_centre, focal }, 5, v));
    *out = (lens_axis){ v[0], v[1], v[2], v[3], v[4], tangential };
    return CLIMG_OK;
}

static climg_status read_lens(const climg_lens *lens, const climg_camera *to, lens_map *out)
{
    const climg_camera *from = &lens->camera;
    TRY(require_camera("lens's camera", from));
    TRY(require_camera("new_camera", to));
    cl_float v[5];
    TRY(read_floats("lens's distortion",
                    (double[]){ lens->k1, lens->k2, lens->k3, lens->p1, lens->p2 }, 5, v));
    *out = (lens_map){ .k1 = v[0], .k2 = v[1], .k3 = v[2] };
    TRY(read_axis(from->fx, from->cx, to->fx, to->cx, v[4], &out->x));
    return read_axis(from->fy, from->cy, to->fy, to->cy, v[3], &out->y);
}

climg_status climg_undistort(const climg_image *src, climg_image *dst, const climg_lens *lens,
                             const climg_camera *new_camera, const climg_warp_params *params)
{
    BEGIN_CALL();
    climg_warp_params own;
    TRY(warp_prepare(src, dst, params, &own));
    REQUIRE_NOT_NULL(lens);
    climg_lens own_lens;
    TRY(READ_PARAMS(&own_lens, lens));
    warp_map map = { .kind = MAP_LENS };
    TRY(read_lens(&own_lens, new_camera ? new_camera : &own_lens.camera, &map.params.lens));
    return warp_apply(src, dst, &map, &own);
}

#include "ops/orient.h"

#include "ops/affine.h"
#include "ops/planes.h"

#include <math.h>

typedef struct frame_move {
    orientation way;
    climg_desc from;
    climg_siting siting;
} frame_move;

/* From the plane's samples in dst to pixels, to src's pixels, and to its samples. */
static matrix3 plane_map(const frame_move *move, plane_role role)
{
    const int block[2] = { 1 << role.shift_x, 1 << role.shift_y };
    const double site[2] = { move->siting == CLIMG_SITING_CENTER ? (block[0] - 1) / 2.0 : 0,
                             (block[1] - 1) / 2.0 };
    const int last[2] = { move->from.width - 1, move->from.height - 1 };
    const bool mirrors[2] = { move->way.mirrors_x, move->way.mirrors_y };
    matrix3 map = { .m[2][2] = 1 };
    for (int axis = 0; axis < 2; axis++) {
        const int given = move->way.swaps ? 1 - axis : axis;
        const double origin = mirrors[axis] ? last[axis] - site[given] : site[given];
        map.m[axis][given] = (mirrors[axis] ? -1.0 : 1.0) * block[given] / block[axis];
        map.m[axis][2] = (origin - site[axis]) / block[axis];
    }
    return map;
}

/* How far the map looks past where mirroring alone would, along an axis of src. */
static int quarters_off(const matrix3 *map, int axis, bool mirrors, int samples)
{
    return (int)(4 * (map->m[axis][2] - (mirrors ? samples - 1 : 0)));
}

/* On a CPU, two passes along rows cost far less than one warp. */
static climg_status move_by_rows(const climg_image *src, climg_image *dst, orientation way,
                                 const matrix3 *map, bool is_chroma)
{
    const int quarters[2] = { quarters_off(map, 0, way.mirrors_x, src->desc.width),
                              quarters_off(map, 1, way.mirrors_y, src->desc.height) };
    climg_desc swapped_desc = dst->desc;
    swapped_desc.count = src->desc.count;
    climg_image swapped = temporary_virtual(dst->context, swapped_desc);
    if (way.swaps) {
        TRY(transpose_pixels(src, &swapped));
        src = &swapped;
        way = (orientation){ true, way.mirrors_y, way.mirrors_x };
    }
    const climg_status status =
        is_chroma ? flip_and_nudge(src, dst, way, quarters[way.swaps], quarters[!way.swaps])
                  : flip_pixels(src, dst, way);
    temporary_discard(&swapped);
    return status;
}

static climg_status orient_plane(const climg_image *src, climg_image *dst, plane_role role,
                                 const void *arguments)
{
    const frame_move *move = arguments;
    const orientation way = move->way;
    if (!role.shift_x && !way.swaps)
        return flip_pixels(src, dst, way);
    if (!role.shift_x && !way.mirrors_x && !way.mirrors_y)
        return transpose_pixels(src, dst);
    const matrix3 map = plane_map(move, role);
    const bool scales = way.swaps && role.shift_x != role.shift_y;
    /* On a sample, the linear filter gives that sample. So one kernel serves odd and even sizes. */
    const climg_warp_params *linear = CLIMG_WITH(climg_warp_params, .filter = CLIMG_FILTER_LINEAR,
                                                 .border = CLIMG_BORDER_REPLICATE);
    TRY(dst->context->skeleton == CLIMG_SKELETON_CPU && !scales
            ? move_by_rows(src, dst, way, &map, role.shift_x > 0)
            : affine_apply(src, dst, &map, linear));
    const bool blends = scales || fmod(map.m[0][2], 1) != 0 || fmod(map.m[1][2], 1) != 0;
    return role.shift_x ? round_to_levels(dst, role, blends) : CLIMG_OK;
}

climg_status orient(const climg_image *src, climg_image *dst, orientation way, climg_siting siting)
{
    TRY(resolve_chroma_siting(&siting));
    return for_each_plane(src, dst, orient_plane, &(frame_move){ way, src->desc, siting });
}

#include "families.h"

#include <math.h>

/* clang-format off */
#define WARP_OPTIONS                                                                               \
    { "filter", "how to weigh the source pixels", CHOICE(warp_filter_choices),                     \
      .preset = "linear" },                                                                        \
    BORDER_OPTIONS("constant")

#define MATRIX_OPTIONS(count, letters)                                                             \
    { "matrix", "by rows, from source to destination", NUMBERS(count, count), .shape = (letters),  \
      .need = NEED_THIS },                                                                         \
    { "inverse", "the matrix maps destination to source", BOOLEAN, .preset = "0" },                \
    { "w", "the new width; by default, the old", SIDE },                                           \
    { "h", "the new height; by default, the old", SIDE },                                          \
    WARP_OPTIONS
/* clang-format on */

static const choice axis_choices[] = {
    { "x", CLIMG_AXIS_X },
    { "y", CLIMG_AXIS_Y },
    { "both", CLIMG_AXIS_BOTH },
    { 0 },
};

static climg_warp_params warp_params(step *s)
{
    const climg_border_params border = step_border(s);
    climg_warp_params params = CLIMG_INIT(climg_warp_params);
    params.filter = step_filter(s);
    params.border = border.border;
    params.value = border.value;
    return params;
}

static void check_rotate(step *s)
{
    if (step_int(s, "expand") && step_has(s, "pivot"))
        step_refuse(s, "expand=1 centres the result, so it takes no pivot");
}

static climg_status rotate(step *s)
{
    const double angle = step_number(s, "angle");
    climg_warp_params params = warp_params(s);
    params.scale = step_number(s, "scale");
    params.has_pivot = step_has(s, "pivot");
    if (params.has_pivot) {
        params.pivot_x = step_list(s, "pivot")->numbers[0];
        params.pivot_y = step_list(s, "pivot")->numbers[1];
    }

    int width = s->desc.width;
    int height = s->desc.height;
    const bool only_turns = fmod(angle, 90) == 0 && !params.has_pivot && !step_has(s, "scale");
    if (step_int_or(s, "expand", only_turns))
        TRY(climg_rotated_size(width, height, angle, params.scale, &width, &height));
    s->kept->swapped ^= fabs(fmod(angle, 180)) == 90;
    return climg_rotate(s->src, step_output_sized(s, width, height), angle, &params);
}

static climg_status warp_by_matrix(step *s)
{
    const option_value *matrix = step_list(s, "matrix");
    climg_warp_params params = warp_params(s);
    params.inverse = step_int(s, "inverse");
    climg_image *dst = step_output_sized(s, step_int_or(s, "w", s->desc.width),
                                         step_int_or(s, "h", s->desc.height));
    return (matrix->count == 6 ? climg_affine : climg_perspective)(s->src, dst, matrix->numbers,
                                                                   &params);
}

static climg_status remap(step *s)
{
    const climg_warp_params params = warp_params(s);
    const climg_image *map_x = step_file(s, "x", CLIMG_LAYOUT_NONE, CLIMG_TYPE_NONE);
    const climg_image *map_y = step_file(s, "y", CLIMG_LAYOUT_NONE, CLIMG_TYPE_NONE);
    const climg_desc size = climg_image_desc(map_x);
    return climg_remap(s->src, map_x, map_y, step_output_sized(s, size.width, size.height),
                       &params);
}

static climg_status flip(step *s)
{
    return climg_flip(s->src, step_output(s, s->desc), (climg_axis)step_int(s, "axis"));
}

static climg_status transpose(step *s)
{
    s->kept->swapped ^= true;
    return climg_transpose(s->src, step_output_sized(s, s->desc.height, s->desc.width));
}

static const step_type types[] = {
    {
        .name = "rotate",
        .summary = "turn by any angle",
        .example = "photo.jpg turned.png rotate angle=30 expand=1 value=255",
        .run = rotate,
        .check = check_rotate,
        .options = {
            { "angle", "in degrees, counter-clockwise", NUMBER, .need = NEED_THIS },
            { "expand", "size the image to hold all of the result; with no pivot or scale, it is "
                        "on for a multiple of 90 degrees", BOOLEAN },
            { "scale", "also enlarge by this factor", NUMBER_IN(0, FLT_MAX), .nonzero = true,
              .preset = "1" },
            { "pivot", "the point that stays in place; by default, the centre", NUMBERS(2, 2),
              .shape = "X,Y" },
            WARP_OPTIONS,
        },
    },
    {
        .name = "affine",
        .summary = "shift, scale, turn and shear by a 2x3 matrix",
        .example = "photo.jpg slanted.png affine matrix=1,0.3,-20,0,1,0 filter=cubic",
        .run = warp_by_matrix,
        .options = { MATRIX_OPTIONS(6, "A,B,C,D,E,F") },
    },
    {
        .name = "perspective",
        .summary = "warp by a 3x3 matrix",
        .example = "photo.jpg tilted.png perspective matrix=1,0,0,0,1,0,0.001,0,1",
        .run = warp_by_matrix,
        .options = { MATRIX_OPTIONS(9, "A,B,C,D,E,F,G,H,I") },
    },
    {
        .name = "remap",
        .summary = "take each pixel from where two maps say; the result has their size",
        .example = "photo.jpg straight.png remap x=map_x.npy y=map_y.npy",
        .run = remap,
        .options = {
            { "x", "each pixel's source column, as gray f32", TEXT("FILE"), .need = NEED_THIS },
            { "y", "each pixel's source row, as gray f32", TEXT("FILE"), .need = NEED_THIS },
            WARP_OPTIONS,
        },
    },
    {
        .name = "flip",
        .summary = "mirror the image",
        .example = "photo.jpg mirrored.png flip axis=x",
        .run = flip,
        .options = {
            { "axis", "x swaps left and right, y top and bottom", CHOICE(axis_choices),
              .preset = "x" },
        },
    },
    {
        .name = "transpose",
        .summary = "swap rows and columns",
        .example = "photo.jpg swapped.png transpose",
        .run = transpose,
    },
};

const step_family warp_steps = { "Geometry", types, LENGTH_OF(types) };

/* Mirroring, and swapping rows with columns. */
#include "catalog/reference/frames.h"

static const choice axis_choices[] = {
    { "x", CLIMG_AXIS_X },
    { "y", CLIMG_AXIS_Y },
    { "both", CLIMG_AXIS_BOTH },
    { 0 },
};

static climg_status transpose(step *s)
{
    s->kept->swapped ^= true;
    return climg_transpose_sited(s->src, step_output_sized(s, s->desc.height, s->desc.width),
                                 (climg_siting)step_int(s, "siting"));
}

static climg_status call_transpose(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return a->siting == CLIMG_SITING_CENTER ? climg_transpose_sited(src[0], dst, a->siting)
                                            : climg_transpose(src[0], dst);
}

static climg_status call_flip(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return a->siting == CLIMG_SITING_CENTER ? climg_flip_sited(src[0], dst, a->axis, a->siting)
                                            : climg_flip(src[0], dst, a->axis);
}

static void flipped(const trial *t, place at, expected *out)
{
    expect_moved(t, at, false, t->args.axis != CLIMG_AXIS_Y, t->args.axis != CLIMG_AXIS_X, out);
}

static void vary_axis(trial *t)
{
    t->args.axis = (climg_axis)(CLIMG_AXIS_X + t->index % 3);
}

static void transposed(const trial *t, place at, expected *out)
{
    expect_moved(t, at, true, false, false, out);
}

#define FLIP(name) .args.axis = CLIMG_AXIS_##name, .peer = "flip", .any_format = true

/* clang-format off */
const operation flip_ops[] = {
    { "flip", "mirror the image",
      "photo.jpg mirrored.png flip axis=x",
      .options = { { "axis", "x swaps left and right, y top and bottom", CHOICE(axis_choices),
                     .preset = "x", INTO(axis) },
                   FRAME_SITING_OPTION },
      .function = "climg_flip", .call = call_flip, .sources = 1,
      .reference = flipped, .exact = true, .vary = vary_axis,
      CASES({ SRC(RGB, U8), .selftest = "flip/rgb-u8" }, { SRC(GRAY, U8) }, { SRC(RGBA, U8) },
            { SRC(GRAY, F32) }, { SRC(GRAY, S16) }, { SRC(RGB_PLANAR, F16) }, { SRC(BGRX, F32) },
            { SRC(NV12, U8) }),
      ROWS({ "flip-x", GEOMETRY_ROWS, USUAL_FORMATS, FLIP(X) },
           { "flip-y", GEOMETRY_ROWS, "gray-u8 rgb-u8", FLIP(Y) },
           { "flip-nv12", VIDEO_ROWS, "nv12-u8", .args.axis = CLIMG_AXIS_X, .even = true }) },

    { "transpose", "swap rows and columns",
      "photo.jpg swapped.png transpose",
      .options = { FRAME_SITING_OPTION },
      .step = transpose,
      .function = "climg_transpose", .call = call_transpose, .sources = 1, .size = SIZE_TURNED,
      .reference = transposed, .exact = true,
      CASES({ SRC(GRAY, U8) }, { SRC(RGB, U8) }, { SRC(RGBA, U8) }, { SRC(GRAY, F32) },
            { SRC(GRAY, S16) }, { SRC(RGB_PLANAR, F16) }, { SRC(BGRX, F32) },
            { SRC(YUYV, U8) }),
      ROWS({ "transpose", GEOMETRY_ROWS, USUAL_FORMATS " rgb-u8-roi", .any_format = true },
           { "transpose-nv12", VIDEO_ROWS, "nv12-u8", .even = true }) },

    { 0 },
};
/* clang-format on */

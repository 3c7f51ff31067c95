/* Rotation by any angle. */
#include "catalog/ops/warps.h"
#include "catalog/reference/frames.h"

static void check_rotate(step *s)
{
    if (step_int(s, "expand") && step_has(s, "pivot"))
        step_refuse(s, "expand=1 centres the result, so it takes no pivot");
}

static climg_status rotate(step *s)
{
    const double angle = step_number(s, "angle");
    climg_warp_params params = step_warp_params(s);
    params.scale = step_number(s, "scale");
    params.siting = (climg_siting)step_int(s, "siting");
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

static climg_status call_rotate(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_rotate(src[0], dst, a->degrees, WARP_PARAMS(a));
}

/* Such a turn only moves pixels, and does so exactly. */
static bool stays_on_grid(const trial *t)
{
    return t->index % 8 == 1;
}

static void rotated(const trial *t, place at, expected *out)
{
    const op_args *a = &t->args;
    const climg_desc src = t->src[0].desc, dst = t->dst.desc;
    if (layout_is_video(src.layout)) {
        const int quarters = (int)(a->degrees / 90) & 3;
        expect_moved(t, at, quarters % 2, quarters == 1 || quarters == 2, quarters >= 2, out);
        return;
    }
    const double scale = a->scale == 0 ? 1 : a->scale, radians = a->degrees / 45 * atan(1);
    const double cosine = cos(radians) / scale, sine = sin(radians) / scale;
    const double dx = at.x - a->move[0] - (a->has_pivot ? a->pivot[0] : (dst.width - 1) / 2.0);
    const double dy = at.y - a->move[1] - (a->has_pivot ? a->pivot[1] : (dst.height - 1) / 2.0);
    const double x = cosine * dx - sine * dy + (a->has_pivot ? a->pivot[0] : (src.width - 1) / 2.0);
    const double y =
        sine * dx + cosine * dy + (a->has_pivot ? a->pivot[1] : (src.height - 1) / 2.0);
    if (!stays_on_grid(t)) {
        expect_warped(t, at.item, x, y, out);
        return;
    }
    const int column = (int)rint(x), row = (int)rint(y);
    out->exact = true;
    out->untouched = a->border == CLIMG_BORDER_KEEP &&
                     (column < 0 || row < 0 || column >= src.width || row >= src.height);
    expect_pixel(out, bordered_pixel(t, a->border, at.item, column, row), t->dst.channels);
}

static void draw_rotation(trial *t, rng *random)
{
    op_args *a = &t->args;
    const climg_desc src = t->src[0].desc;
    if (layout_is_video(src.layout)) {
        const bool swaps = t->index % 4 != 2;
        a->degrees = 90 * (2 * rng_int(random, -2, 2) + swaps);
        t->src[0].desc.width = swaps ? t->dst.desc.height : t->dst.desc.width;
        t->src[0].desc.height = swaps ? t->dst.desc.width : t->dst.desc.height;
        return;
    }
    a->has_pivot = stays_on_grid(t) || t->index % 3 == 0;
    if (stays_on_grid(t)) {
        a->degrees = 90 * rng_int(random, -5, 5);
        a->pivot[0] = a->pivot[1] = rng_int(random, 0, 4) / 2.0;
        a->move[0] = rng_int(random, 0, 3);
        a->move[1] = rng_int(random, 0, 3);
        return;
    }
    /* Only a small angle keeps a long thin image in view. */
    a->degrees = rng_real(random, -1, 1) * (src.width > 500 ? 2 : 400);
    a->scale = t->index % 2 ? rng_real(random, 0.3, 3) : 0;
    if (a->has_pivot) {
        a->pivot[0] = rng_real(random, 0, fmin(src.width, t->dst.desc.width));
        a->pivot[1] = rng_real(random, 0, fmin(src.height, t->dst.desc.height));
    }
    a->move[0] = t->index == 18 ? 1e5 : rng_real(random, -2, 2);
    a->move[1] = rng_real(random, -2, 2);
}

static void vary_rotation(trial *t)
{
    const double degrees[] = { 31.5, 45, -3, 200.25, 0.1 };
    t->args.degrees = degrees[t->index];
    t->args.scale = 0.9;
}

#define TURN .args.degrees = 30, .peer = "rotate"

/* clang-format off */
const operation rotate_ops[] = {
    { "rotate", "turn by any angle",
      "photo.jpg turned.png rotate angle=30 expand=1 value=255",
      .options = { { "angle", "in degrees, counter-clockwise", NUMBER, .need = NEED_THIS },
                   { "expand", "size the image to hold all of the result; with no pivot or "
                     "scale, it is on for a multiple of 90 degrees", BOOLEAN },
                   { "scale", "also enlarge by this factor", NUMBER_IN(0, FLT_MAX), .nonzero = true,
                     .preset = "1" },
                   { "pivot", "the point that stays in place; by default, the centre",
                     NUMBERS(2, 2), .shape = "X,Y" },
                   WARP_OPTIONS, FRAME_SITING_OPTION },
      .step = rotate, .check = check_rotate,
      .function = "climg_rotate", .call = call_rotate, .sources = 1, .size = SIZE_ANY,
      .reference = rotated, .draw = draw_rotation, .vary = vary_rotation,
      CASES({ SRC(RGB, U8), BORDER(CONSTANT), .selftest = "rotate/constant-rgb-u8" },
            { SRC(GRAY, U8), BORDER(KEEP), .selftest = "rotate/keep-gray-u8", .other_size = true },
            { SRC(RGBX, U8), FILTER(LINEAR), BORDER(REPLICATE) },
            { SRC(RGBA, U8), BORDER(CONSTANT) }, { SRC(GRAY, U16), BORDER(REFLECT) },
            { SRC(RGB_PLANAR, S16), BORDER(WRAP), .selftest = "rotate/wrap-planar-s16" },
            { SRC(BGRA, F16), BORDER(KEEP) }, { SRC(GRAY, F32) }, { SRC(RGB, U8), FILTER(NEAREST) },
            { SRC(GRAY, U8), FILTER(NEAREST), BORDER(WRAP) },
            { SRC(GRAY, U8), FILTER(NEAREST), BORDER(KEEP) },
            { SRC(RGBA, U16), FILTER(NEAREST), BORDER(REFLECT) },
            { SRC(GRAY, F32), FILTER(NEAREST), BORDER(REPLICATE),
              .selftest = "rotate/nearest-replicate-f32" },
            { SRC(P010, U16), BORDER(REPLICATE) }),
      ROWS({ "rotate", GEOMETRY_ROWS, USUAL_FORMATS " rgb-u8-roi rgb-f32", TURN, WARP_ROW(LINEAR),
             .core = true, .tunes = "warp" },
           { "rotate-nearest", GEOMETRY_ROWS, U8_FORMATS, TURN, FILTER(NEAREST), .core = true,
             .any_format = true },
           { "rotate-cubic", GEOMETRY_ROWS, U8_FORMATS, TURN, WARP_ROW(CUBIC),
             .peer_tolerance = 20 }) },

    { 0 },
};
/* clang-format on */

/* Cases of pointwise mathematics. Each is a chain, and so takes a single build. */
#include "probe.h"

static climg_image *virtual_of(probe *p, climg_type type)
{
    climg_desc desc = p->desc;
    desc.type = type;
    return climg_scope_virtual(p->scope, desc);
}

static climg_status functions(probe *p)
{
    climg_image *x = virtual_of(p, CLIMG_F32), *y = virtual_of(p, CLIMG_F32);
    TRY(climg_abs(p->a, x));
    TRY(climg_sqrt(x, x));
    TRY(climg_exp(p->b, y));
    TRY(climg_magnitude(x, y, x));
    TRY(climg_log(x, x));
    TRY(climg_phase(p->a, p->b, y, 1 + p->round));
    return climg_sub(x, y, p->dst, 0);
}

static climg_status hues(probe *p)
{
    climg_desc gray = p->desc;
    gray.layout = CLIMG_GRAY;
    climg_image *pixels = virtual_of(p, CLIMG_U8), *mask = climg_scope_virtual(p->scope, gray);
    TRY(climg_rgb_to_hsv(p->a, pixels, CLIMG_WITH(climg_hsv_params, .turn = 64 * p->round)));
    TRY(climg_in_range(pixels, mask, climg_all(20), climg_all(240)));
    TRY(climg_hsv_to_rgb(pixels, pixels, NULL));
    return climg_xor(pixels, mask, p->dst);
}

static climg_status wide_integers(probe *p)
{
    climg_image *wide = virtual_of(p, CLIMG_S32), *places = virtual_of(p, CLIMG_S32);
    climg_image *narrow = virtual_of(p, CLIMG_U16), *gains = virtual_of(p, CLIMG_F32);
    TRY(climg_convert(p->a, narrow, 0x1p-17, 30000));
    TRY(climg_convert(p->b, gains, 0x1p-32, 0.75));
    TRY(climg_div(narrow, gains, narrow, 1));
    TRY(climg_convert(narrow, places, 0x1p-12, 0));
    TRY(climg_div(p->a, gains, wide, 2));
    TRY(climg_mul(wide, p->b, wide, 31));
    TRY(climg_shift_right(wide, places, wide));
    TRY(climg_shift_left(p->a, places, places));
    return climg_xor(wide, places, p->dst);
}

const selftest_case maths_cases[] = {
    { functions, { SRC(GRAY, F32), .selftest = "maths/functions-f32" } },
    { hues, { SRC(RGB, U8), .selftest = "maths/hsv-in-range-u8" } },
    { wide_integers, { SRC(GRAY, S32), .selftest = "maths/s32-and-gains" } },
    { 0 },
};

/* What the references' leeway would hide: ties beside an f32 operand, and the low bits of s32. */
#include "support/fixture.h"

#include <math.h>

#define ROW(type, ...)                                                                             \
    IMAGE_OF(context, (int)COUNT_OF(((double[]){ __VA_ARGS__ })), 1, CLIMG_GRAY, CLIMG_##type,     \
             __VA_ARGS__)

static void gains_round_to_even_and_saturate(climg_context *context)
{
    climg_image *a = ROW(U16, 15, 21, 65535, 7, 0, 7, 7, 7);
    CHECK_OK(climg_div(a, ROW(F32, 6, 6, 0.999, 0, 0, NAN, INFINITY, -2), a, 0));
    CHECK_PIXELS(a, 2, 4, 65535, 65535, 0, 0, 0, 0);
}

static void s32_keeps_every_bit_beside_a_float(climg_context *context)
{
    const climg_image *a = ROW(S32, 2000000001, 2000000003, -2000000001, 5, 0);
    climg_image *dst = stored_like(a);
    CHECK_OK(climg_mul(a, ROW(F32, 0.5, 0.5, 1, INFINITY, INFINITY), dst, 0));
    CHECK_PIXELS(dst, 1000000000, 1000000002, -2000000001, INT32_MAX, 0);
    CHECK_OK(climg_div(a, ROW(F32, 2, 2, 0, -0.0, 0), dst, 0));
    CHECK_PIXELS(dst, 1000000000, 1000000002, INT32_MIN, INT32_MIN, 0);
    CHECK_OK(climg_sub(a, ROW(F32, 0.5, -0.5, -4e9, 0x1p31 + 256, NAN), dst, 0));
    CHECK_PIXELS(dst, 2000000000, 2000000004, 1999999999, INT32_MIN, 0);

    climg_image *mask = ROW(U8, 0, 0, 0, 0, 0);
    CHECK_OK(
        climg_compare(a, ROW(F32, 2e9, 2000000128, -2e9, 4.5, NAN), mask, CLIMG_COMPARE_GREATER));
    CHECK_PIXELS(mask, 255, 0, 0, 255, 0);
}

static void s32_converts_exactly(climg_context *context)
{
    const climg_image *a = ROW(S32, INT32_MAX, INT32_MIN, 16777217, 1000000003, -3);
    climg_image *dst = stored_like(a);
    CHECK_OK(climg_convert(a, dst, 1, 0));
    CHECK_SAME_IMAGES(dst, a);
    CHECK_OK(climg_convert(a, dst, 0.5, 0));
    CHECK_PIXELS(dst, 1073741824, -1073741824, 8388608, 500000002, -2);
    CHECK_OK(climg_convert(a, dst, 3, -2000000001));
    CHECK_PIXELS(dst, INT32_MAX, INT32_MIN, -1949668350, 1000000008, -2000000010);
}

static void a_level_may_lie_beyond_s32(climg_context *context)
{
    const climg_image *a = ROW(S32, INT32_MIN, 16777216, 16777217, INT32_MAX);
    climg_image *dst = stored_like(a);
    CHECK_OK(climg_threshold(a, dst, 16777216.5, 123456789));
    CHECK_PIXELS(dst, 0, 0, 123456789, 123456789);
    CHECK_OK(climg_threshold(a, dst, INT32_MIN - 0.5, 1));
    CHECK_PIXELS(dst, 1);
}

/* 46339.5 squared is 2147349260.25. */
static void an_s32_root_knows_its_side_of_a_tie(climg_context *context)
{
    climg_image *a = ROW(S32, 2147349260, 2147349261, INT32_MAX, 0, -4);
    CHECK_OK(climg_sqrt(a, a));
    CHECK_PIXELS(a, 46339, 46340, 46341, 0, 0);
}

int main(void)
{
    RUN_ON_BOTH(gains_round_to_even_and_saturate);
    RUN_ON_ONE(s32_keeps_every_bit_beside_a_float);
    RUN_ON_ONE(s32_converts_exactly);
    RUN_ON_ONE(a_level_may_lie_beyond_s32);
    RUN_ON_ONE(an_s32_root_knows_its_side_of_a_tie);
    return fixture_finish();
}

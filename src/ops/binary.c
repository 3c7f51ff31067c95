/* Operations on two samples that take no parameters. */
#include "ops/checks.h"

#include <climg/arithmetic.h>

static const stage stage_absdiff = { .name = "absdiff",
                                     .kind = STAGE_SAMPLE,
                                     .file = "ops/arithmetic/absdiff.cl" };
static const stage stage_and = { .name = "and",
                                 .kind = STAGE_SAMPLE,
                                 .file = "ops/arithmetic/and.cl" };
static const stage stage_or = { .name = "or",
                                .kind = STAGE_SAMPLE,
                                .file = "ops/arithmetic/or.cl" };
static const stage stage_xor = { .name = "xor",
                                 .kind = STAGE_SAMPLE,
                                 .file = "ops/arithmetic/xor.cl" };
static const stage stage_min = { .name = "min",
                                 .kind = STAGE_SAMPLE,
                                 .file = "ops/arithmetic/extreme.cl",
                                 .options = { "GREATER" } };
static const stage stage_max = { .name = "max",
                                 .kind = STAGE_SAMPLE,
                                 .file = "ops/arithmetic/extreme.cl",
                                 .options = { "GREATER" } };

static const stage stage_shift_left = { .name = "shift left",
                                        .kind = STAGE_SAMPLE,
                                        .file = "ops/arithmetic/bit_shift.cl",
                                        .options = { "LEFT" } };
static const stage stage_shift_right = { .name = "shift right",
                                         .kind = STAGE_SAMPLE,
                                         .file = "ops/arithmetic/bit_shift.cl",
                                         .options = { "LEFT" } };

enum { LESSER, GREATER };
enum { RIGHT, LEFT };

static climg_status apply_binary(const stage *operation, int option, unsigned types,
                                 const climg_image *a, const climg_image *b, climg_image *dst)
{
    REQUIRE_OPERAND(a, dst, SAME_SHAPE | OR_PIXEL);
    REQUIRE_OPERAND(b, dst, SAME_SHAPE | OR_GRAY | OR_PIXEL | (types & FLOAT_TYPES ? OR_F32 : 0));
    TRY(require_type("dst", dst, types));
    return fuse_apply(
        dst, &(node_spec){ .stage = operation, .inputs = { a, b }, .options = { option } });
}

climg_status climg_absdiff(const climg_image *a, const climg_image *b, climg_image *dst)
{
    BEGIN_CALL();
    return apply_binary(&stage_absdiff, 0, ALL_TYPES, a, b, dst);
}

climg_status climg_min(const climg_image *a, const climg_image *b, climg_image *dst)
{
    BEGIN_CALL();
    return apply_binary(&stage_min, LESSER, ALL_TYPES, a, b, dst);
}

climg_status climg_max(const climg_image *a, const climg_image *b, climg_image *dst)
{
    BEGIN_CALL();
    return apply_binary(&stage_max, GREATER, ALL_TYPES, a, b, dst);
}

climg_status climg_and(const climg_image *a, const climg_image *b, climg_image *dst)
{
    BEGIN_CALL();
    return apply_binary(&stage_and, 0, INTEGER_TYPES, a, b, dst);
}

climg_status climg_or(const climg_image *a, const climg_image *b, climg_image *dst)
{
    BEGIN_CALL();
    return apply_binary(&stage_or, 0, INTEGER_TYPES, a, b, dst);
}

climg_status climg_xor(const climg_image *a, const climg_image *b, climg_image *dst)
{
    BEGIN_CALL();
    return apply_binary(&stage_xor, 0, INTEGER_TYPES, a, b, dst);
}

climg_status climg_shift_left(const climg_image *a, const climg_image *b, climg_image *dst)
{
    BEGIN_CALL();
    return apply_binary(&stage_shift_left, LEFT, INTEGER_TYPES, a, b, dst);
}

climg_status climg_shift_right(const climg_image *a, const climg_image *b, climg_image *dst)
{
    BEGIN_CALL();
    return apply_binary(&stage_shift_right, RIGHT, INTEGER_TYPES, a, b, dst);
}

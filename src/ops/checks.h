/* The argument checks that operations share. Each names the arguments as the public header does. */
#ifndef CLIMG_OPS_CHECKS_H
#define CLIMG_OPS_CHECKS_H

#include "base/error.h"
#include "base/params.h"
#include "fuse/apply.h"

/* What an input must share with dst, or may be. Any input has dst's context, and dst's count or 1.
 */
typedef enum operand_rule {
    SAME_SIZE = 1 << 0,
    SAME_LAYOUT = 1 << 1,
    SAME_TYPE = 1 << 2,
    OR_GRAY = 1 << 3,  /* with SAME_LAYOUT: a gray input spreads over the channels */
    OR_VIDEO = 1 << 4, /* without it, neither image may have a video layout */
    OR_MIPI = 1 << 5,  /* without it, the input may not have a MIPI layout */
    OR_PIXEL = 1 << 6, /* with SAME_SIZE: a 1x1 input, if it is no video, spreads over dst */
    OR_F32 = 1 << 7,   /* with SAME_TYPE: the input may be f32 instead */
    SAME_FORMAT = SAME_LAYOUT | SAME_TYPE,
    SAME_SHAPE = SAME_SIZE | SAME_FORMAT
} operand_rule;

#define REQUIRE_OPERAND(input, dst, rules) TRY(require_operand(#input, input, dst, rules))
climg_status require_operand(const char *name, const climg_image *input, const climg_image *dst,
                             unsigned rules);

/* A set of enum values, such as the types or filters that an operation supports. */
#define ONE_OF(value) (1u << (value))
#define INTEGER_TYPES (ONE_OF(CLIMG_U8) | ONE_OF(CLIMG_U16) | ONE_OF(CLIMG_S16) | ONE_OF(CLIMG_S32))
#define FLOAT_TYPES (ONE_OF(CLIMG_F16) | ONE_OF(CLIMG_F32))
#define ALL_TYPES (INTEGER_TYPES | FLOAT_TYPES)

/* These name the supported values when they refuse one. */
climg_status require_type(const char *name, const climg_image *image, unsigned supported);

/* For two operands whose type need not be dst's. */
climg_status require_same_type_or_f32(const char *a_name, const climg_image *a, const char *b_name,
                                      const climg_image *b);

/* For an operation that computes in f32, which would lose the low bits of an s32. */
climg_status require_not_s32(const char *name, const climg_image *image);

/* Turns the default into linear. */
climg_status resolve_filter(climg_filter *filter, unsigned supported);

/* Only the nearest filter keeps all the bits of an s32. */
climg_status require_filter_suits(climg_filter filter, const climg_image *src);

/* Turns the default into `usual`. Only a warp `may_keep`. */
climg_status resolve_border(climg_border *border, climg_border usual, bool may_keep);

/* For an operation that leaves some of dst as it was. `what` names it. */
climg_status require_partial_write(const char *what, const climg_image *dst);

/* For an operation that fills `count` items of dst, from `first_item` on. */
climg_status require_items(const climg_image *dst, int64_t first_item, int count);

/* Rounds the caller's numbers to f32, in which they must be finite. */
climg_status read_floats(const char *name, const double *values, int count, cl_float *out);

#define REQUIRE_FINITE(value)                                                                      \
    REQUIRE(isfinite(value), "%s is %g, not a finite number", #value, value)

#endif

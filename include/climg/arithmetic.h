/* Arithmetic on each sample. Operands share size, layout and type, except that a gray b
   spreads over the channels, a count of 1 over a batch, and a 1x1 a or b over dst. For a number,
   pass a constant image.

   Unless the operation is bitwise, b may be f32 beside an a of any type, as gains are. The result
   is then rounded to f32's precision before it is rounded to dst's type, or to more for s32. */
#ifndef CLIMG_ARITHMETIC_H
#define CLIMG_ARITHMETIC_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

/* white - v for unsigned types, ~v for signed ones, 1 - v for floats. Alpha passes through. */
CLIMG_CHECKED climg_status climg_invert(const climg_image *src, climg_image *dst);

/* a * b, a + b or a - b, times 2^-shift, rounded to even and saturated. shift is -31 to 31. */
CLIMG_CHECKED climg_status climg_mul(const climg_image *a, const climg_image *b, climg_image *dst,
                                     int shift);
CLIMG_CHECKED climg_status climg_add(const climg_image *a, const climg_image *b, climg_image *dst,
                                     int shift);
CLIMG_CHECKED climg_status climg_sub(const climg_image *a, const climg_image *b, climg_image *dst,
                                     int shift);

/* a / b, scaled and rounded in the same way. An integer over 0 saturates, and 0 over 0 is 0.
   Floats follow IEEE 754, so they give an infinity or NaN there. */
CLIMG_CHECKED climg_status climg_div(const climg_image *a, const climg_image *b, climg_image *dst,
                                     int shift);

CLIMG_CHECKED climg_status climg_absdiff(const climg_image *a, const climg_image *b,
                                         climg_image *dst);

/* A NaN counts as greater than any number. */
CLIMG_CHECKED climg_status climg_min(const climg_image *a, const climg_image *b, climg_image *dst);
CLIMG_CHECKED climg_status climg_max(const climg_image *a, const climg_image *b, climg_image *dst);

/* Bitwise, for integer types. Unlike climg_invert, climg_not includes alpha. */
CLIMG_CHECKED climg_status climg_and(const climg_image *a, const climg_image *b, climg_image *dst);
CLIMG_CHECKED climg_status climg_or(const climg_image *a, const climg_image *b, climg_image *dst);
CLIMG_CHECKED climg_status climg_xor(const climg_image *a, const climg_image *b, climg_image *dst);
CLIMG_CHECKED climg_status climg_not(const climg_image *src, climg_image *dst);

/* Moves a's bits by b places, for integer types. Bits that leave are lost, and a right shift keeps
   the sign. A negative b counts as a large one. */
CLIMG_CHECKED climg_status climg_shift_left(const climg_image *a, const climg_image *b,
                                            climg_image *dst);
CLIMG_CHECKED climg_status climg_shift_right(const climg_image *a, const climg_image *b,
                                             climg_image *dst);

/* value where v > level, else 0. Alpha passes through. */
CLIMG_CHECKED climg_status climg_threshold(const climg_image *src, climg_image *dst, double level,
                                           double value);

typedef enum climg_comparison {
    CLIMG_COMPARE_LESS = 1,
    CLIMG_COMPARE_LESS_EQUAL = 2,
    CLIMG_COMPARE_EQUAL = 3,
    CLIMG_COMPARE_NOT_EQUAL = 4, /* the only one that holds for a NaN */
    CLIMG_COMPARE_GREATER_EQUAL = 5,
    CLIMG_COMPARE_GREATER = 6
} climg_comparison;

/* dst is u8 in a's layout: 255 where the comparison of a with b holds, else 0. */
CLIMG_CHECKED climg_status climg_compare(const climg_image *a, const climg_image *b,
                                         climg_image *dst, climg_comparison comparison);

/* table[v], for a u8 or u16 src and a dst of any type. A table has 256 or 65536 entries of dst's
   type. bytes covers either one table, which leaves alpha alone, or one after another for each
   channel of dst. With those a gray src becomes colours, as a mask's classes do. The call copies
   the tables. */
CLIMG_CHECKED climg_status climg_lookup(const climg_image *src, climg_image *dst, const void *table,
                                        size_t bytes);

/* (a * weight_a + b * weight_b) + offset, each step in f32. */
CLIMG_CHECKED climg_status climg_weighted_sum(const climg_image *a, const climg_image *b,
                                              climg_image *dst, double weight_a, double weight_b,
                                              double offset);

/* Lays top, which is RGBA or BGRA with straight alpha, over bottom, which may have any layout that
   holds colours. A frame is taken as BT.601 limited, and its top may have any type. climg_overlay
   takes a place and a matrix. */
CLIMG_CHECKED climg_status climg_alpha_over(const climg_image *top, const climg_image *bottom,
                                            climg_image *dst);

CLIMG_END_DECLS

#endif

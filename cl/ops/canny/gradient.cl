/* A pixel's slope is its gradient's magnitude, shifted to make room for the direction. The
   Euclidean magnitude is kept squared. */
#pragma once

#if SELF(IS_EUCLIDEAN) || IS_GPU_SKELETON
typedef int slope;
#else
typedef short slope;
#endif

#if IS_GPU_SKELETON
typedef int derivative;
#else
typedef short derivative;
#endif

enum { ACROSS, DOWN, FALLING, RISING, DIRECTION_BITS = 3 };

/* OpenCV takes tan 22.5 as 13573 / 2^15. No derivative but 0 makes a whole number of that, so
   rounding the product down decides the same way, in 16 bits. */
INLINE slope slope_of(derivative dx, derivative dy)
{
    const derivative x = dx < 0 ? -dx : dx, y = dy < 0 ? -dy : dy;
    const derivative shallow = (uint)(ushort)x * (2 * 13573) >> 16, steep = shallow + 2 * x;
    const slope magnitude = SELF(IS_EUCLIDEAN) ? x * x + y * y : x + y;
    const slope diagonal = (derivative)(dx ^ dy) < 0 ? RISING : FALLING;
    return magnitude << 2 | (y <= shallow ? ACROSS : y > steep ? DOWN : diagonal);
}

/* Of a pixel's channels, the first with the greatest magnitude counts. */
INLINE slope steeper(slope earlier, slope later)
{
    return later > (slope)(earlier | DIRECTION_BITS) ? later : earlier;
}

/* Pixel 1 of `own` if it is a peak along its gradient, and otherwise 0. Of two equal pixels in a
   row or a column the first wins, and on a diagonal neither does. */
INLINE slope peak_of(const slope *above, const slope *own, const slope *below)
{
    const slope self = own[1], direction = self & DIRECTION_BITS;
    const slope least = self & ~DIRECTION_BITS, most = self | DIRECTION_BITS;
    const slope left = own[0], right = own[2], up = above[1], down = below[1];
    const slope up_left = above[0], up_right = above[2];
    const slope down_left = below[0], down_right = below[2];
    const bool is_diagonal = direction >= FALLING, is_second = direction & 1;
    const slope before = is_diagonal ? (is_second ? up_right : up_left) : is_second ? up : left;
    const slope after = is_diagonal ? (is_second ? down_left : down_right)
                        : is_second ? down
                                    : right;
    const slope to_beat = is_diagonal ? least : (slope)(most + 1);
    return (least > before) & (to_beat > after) ? least : 0;
}

/* A pixel's slope is its gradient's magnitude, shifted to make room for the direction. The
   Euclidean magnitude is kept squared. These work on `slopes`: 16 on a native CPU, whose
   compiler would not vectorise them itself, and elsewhere one. */
#pragma once

#if !IS_NATIVE_CPU
typedef int slope, slopes;
#define SLOPES_AT(p) (*(p))
#define HIGH_PRODUCT(x, factor) ((x) * (factor) >> 16)
#elif SELF(IS_EUCLIDEAN)
typedef int slope;
typedef int16 slopes;
#define SLOPES_AT(p) UNALIGNED(private, int16, p)
#define WIDENED(bytes) CONVERT(int16, bytes)
#define HIGH_PRODUCT(x, factor) ((x) * (factor) >> 16)
#else
typedef short slope;
typedef short16 slopes;
#define SLOPES_AT(p) UNALIGNED(private, short16, p)
#define WIDENED(bytes) CONVERT(short16, bytes)
#define HIGH_PRODUCT(x, factor) CONVERT(short16, CONVERT(int16, x) * (factor) >> 16)
#endif

enum { ACROSS, DOWN, FALLING, RISING, DIRECTION_BITS = 3 };

#define ALL(value) ((slopes)(slope)(value))

/* OpenCV takes tan 22.5 as 13573 / 2^15. No derivative but 0 makes a whole number of that, so
   rounding the product down decides the same way, in 16 bits. */
INLINE slopes slope_of(slopes dx, slopes dy)
{
    const slopes x = dx < ALL(0) ? -dx : dx, y = dy < ALL(0) ? -dy : dy;
    const slopes shallow = HIGH_PRODUCT(x, 2 * 13573), steep = shallow + x + x;
    const slopes magnitude = SELF(IS_EUCLIDEAN) ? x * x + y * y : x + y;
    const slopes diagonal = (dx ^ dy) < ALL(0) ? ALL(RISING) : ALL(FALLING);
    return magnitude << 2 | (y <= shallow ? ALL(ACROSS) : y > steep ? ALL(DOWN) : diagonal);
}

/* Of a pixel's channels, the first with the greatest magnitude counts. */
INLINE slope steeper(slope earlier, slope later)
{
    return later > (slope)(earlier | DIRECTION_BITS) ? later : earlier;
}

INLINE slopes by_direction(slopes direction, slopes across, slopes down, slopes falling,
                           slopes rising)
{
    const slopes straight = direction == ALL(ACROSS) ? across : down;
    const slopes diagonal = direction == ALL(FALLING) ? falling : rising;
    return direction < ALL(FALLING) ? straight : diagonal;
}

/* The slope at own + 1, less its direction, if it is a peak along its gradient, and otherwise 0. Of
   two equal pixels in a row or a column the first wins, and on a diagonal neither does. */
INLINE slopes peak_of(const slope *above, const slope *own, const slope *below)
{
    const slopes direction = SLOPES_AT(own + 1) & ALL(DIRECTION_BITS);
    const slopes level = SLOPES_AT(own + 1) & ALL(~DIRECTION_BITS);
    const slopes before = by_direction(direction, SLOPES_AT(own), SLOPES_AT(above + 1),
                                       SLOPES_AT(above), SLOPES_AT(above + 2));
    const slopes after = by_direction(direction, SLOPES_AT(own + 2), SLOPES_AT(below + 1),
                                      SLOPES_AT(below + 2), SLOPES_AT(below));
    const slopes favoured = direction < ALL(FALLING) ? level + ALL(DIRECTION_BITS + 1) : level;
    return ((level > before) & (favoured > after)) ? level : ALL(0);
}

/* What lies beyond an image's edge. The values are those of climg_border. */
#pragma once

#define BORDER_CONSTANT 1
#define BORDER_REPLICATE 2
#define BORDER_REFLECT 3
#define BORDER_WRAP 4
#define BORDER_KEEP 5

/* The index that stands in for i, or -1 where the border's constant does. */
INLINE int border_index(int i, int size, int border)
{
    if ((uint)i < (uint)size)
        return i;
    if (border == BORDER_CONSTANT)
        return -1;
    if (border == BORDER_REPLICATE || size == 1)
        return i < 0 ? 0 : size - 1;
    const uint period = border == BORDER_WRAP ? size : 2 * size - 2;
    const uint folded = i < 0 ? period - 1 - (uint)~i % period : (uint)i % period;
    return folded < (uint)size ? folded : period - folded;
}

/* Stores Y, U, V pixels in a video layout. Each chroma sample is its block's mean, rounded to even.
 */
#pragma once

#define BLOCK_ROWS (dst_FORM == FORM_YUYV ? 1 : 2)

/* A block of one row counts that row twice. */
INLINE uchar block_mean(ushort sum_of_four)
{
    return (ushort)(sum_of_four + 1 + (sum_of_four >> 2 & 1)) >> 2;
}

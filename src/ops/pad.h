/* Padding, for operations that are chains. */
#ifndef CLIMG_OPS_PAD_H
#define CLIMG_OPS_PAD_H

#include <climg/types.h>

climg_status pad_with_zeros(const climg_image *src, climg_image *dst, int left, int top);

#endif

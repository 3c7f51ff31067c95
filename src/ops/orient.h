/* Flips, transposition and quarter turns of video frames. Luma only moves. Chroma is interpolated
   where the move would take it off its sites. */
#ifndef CLIMG_OPS_ORIENT_H
#define CLIMG_OPS_ORIENT_H

#include "fuse/apply.h"

/* dst's pixel (x, y) is src's: after swapping the two, and then mirroring each in src. */
typedef struct orientation {
    bool swaps, mirrors_x, mirrors_y;
} orientation;

/* The images have been checked, and may be of any layout. */
climg_status orient(const climg_image *src, climg_image *dst, orientation way, climg_siting siting);

/* The same for one plane, or an image that shares no chroma. */
climg_status flip_pixels(const climg_image *src, climg_image *dst, orientation way);
climg_status transpose_pixels(const climg_image *src, climg_image *dst);

/* A flip of u8 or u16 that samples some quarters further on in src. On the CPU skeleton only. */
climg_status flip_and_nudge(const climg_image *src, climg_image *dst, orientation way,
                            int quarters_x, int quarters_y);

#endif

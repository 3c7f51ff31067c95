/* Paints rectangles of the bytes of an image's planes, in one launch that visits only the tiles
   that they touch. cl/ops/boxes/strips.cl has the twins. */
#ifndef CLIMG_OPS_STRIPS_H
#define CLIMG_OPS_STRIPS_H

#include "image/image.h"

/* The bytes of a plane's block of pixels, repeated as they would start a row. */
typedef struct strip_pattern {
    unsigned char bytes[32];
} strip_pattern;

/* Not empty, and inside its plane. left and right count bytes. */
typedef struct strip {
    int plane, left, top, right, bottom;
    int pattern; /* its index */
} strip;

typedef struct strip_list {
    strip *strips; /* later ones win */
    strip_pattern *patterns;
    size_t count, pattern_count;
} strip_list;

/* The bytes after which a plane's pattern repeats. */
int strip_period(climg_desc desc, int plane);

climg_status strips_paint(climg_image *dst, const strip_list *list);

#endif

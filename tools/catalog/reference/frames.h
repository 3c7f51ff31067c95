/* For the references of operations that work on a video frame's samples directly. */
#ifndef CLIMG_CATALOG_FRAMES_H
#define CLIMG_CATALOG_FRAMES_H

#include "catalog/reference/sampling.h"

/* How far a chroma sample lies past the first pixel of its block. */
double chroma_site_x(const trial *t);
double chroma_site_y(const trial *t);

/* Takes U and V from `chroma`, and keeps the samples of a 10-bit frame to its levels. */
void expect_with_chroma(const trial *t, const expected *chroma, expected *out);

/* Applies a reference to the pixels and, for video, again to the chroma samples as if they were the
   pixels, with arguments that `halve` has fitted to blocks of that size. */
void expect_by_planes(const trial *t, place at, void (*reference)(const trial *, place, expected *),
                      void (*halve)(op_args *a, int block_width, int block_height), expected *out);

/* Pixel (x, y) is the source's: after swapping the two, and then mirroring each in the source. */
void expect_moved(const trial *t, place at, bool swaps, bool mirrors_x, bool mirrors_y,
                  expected *out);

#endif

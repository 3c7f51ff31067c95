/* Finding a template in an image. The template has src's layout and type, and is no larger. Either
   may have one item, which then serves each of the other's. */
#ifndef CLIMG_MATCH_H
#define CLIMG_MATCH_H

#include <climg/statistics.h>

CLIMG_BEGIN_DECLS

/* A template's side may be this long, or twice that where src's is no longer either. */
#define CLIMG_MAX_TEMPLATE 1024

/* dst(x, y) is the normalised correlation coefficient, from -1 to 1, of the template and the window
   of src whose top left corner is there. It is 0 where either is flat. dst is gray f32, and each of
   its sides is src's less the template's, plus 1. */
CLIMG_CHECKED climg_status climg_match(const climg_image *src, const climg_image *templ,
                                       climg_image *dst);

/* The greatest of those coefficients and its place, for each item. This waits for the device.
   `length` is the number of elements in best, and a short one is refused. */
CLIMG_CHECKED climg_status climg_best_match(const climg_image *src, const climg_image *templ,
                                            climg_extremum *best, size_t length);

CLIMG_END_DECLS

#endif

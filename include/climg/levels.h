/* Levels that an image sets for itself, from its histogram. No call here waits for the device.

   src is u8 or u16, with under 2^31 pixels in an item, and dst has its format. Each channel of each
   item is treated by itself, and alpha passes through. */
#ifndef CLIMG_LEVELS_H
#define CLIMG_LEVELS_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

#define CLIMG_MAX_CLAHE_TILES 256

/* Maps each level to the share of the samples that are no higher, from 0 for the lowest level to
   white for the highest, as cv::equalizeHist does. A flat image stays as it is. */
CLIMG_CHECKED climg_status climg_equalize(const climg_image *src, climg_image *dst);

/* Equalises each tile of a gray image, and blends the four nearest tiles' maps, as cv::CLAHE does.
   No level counts for more than `limit` times its even share of a tile; 0 is no limit. OpenCV's
   defaults are 40, 8 and 8. */
CLIMG_CHECKED climg_status climg_clahe(const climg_image *src, climg_image *dst, double limit,
                                       int tiles_across, int tiles_down);

/* Otsu's level: the highest of the lower class, where two classes have the most variance between
   them. It is OpenCV's, and 0 if there is only one class. dst is 1x1, so it can be an operand of
   climg_compare. mask is as in <climg/statistics.h>, and may be NULL. */
CLIMG_CHECKED climg_status climg_otsu_level(const climg_image *src, const climg_image *mask,
                                            climg_image *dst);

/* climg_threshold at that level. */
CLIMG_CHECKED climg_status climg_threshold_otsu(const climg_image *src, climg_image *dst,
                                                double value);

CLIMG_END_DECLS

#endif

/* What the inspection and deskew rows and their peers agree on. */
#ifndef BENCH_ROWS_VISION_H
#define BENCH_ROWS_VISION_H

#include "rows/settings.h"

/* The operands of inspection, in the order in which its plan adds them. */
enum { RAW, DARK, FLAT, MAP_X, MAP_Y, GOLDEN, MOSAIC, WIDE_RGB, NARROW_RGB };
enum { UNDISTORTED = NARROW_RGB + 1, UNDISTORTED_GRAY, DIFFERENCE, MASK, ERODED, OPENED };

enum { REGION_X = 301, REGION_Y = 207, REGION_WIDTH = 1501, REGION_HEIGHT = 1101 };
enum { FLAT_SHIFT = 12, LEAST_DEFECT = 25 };

/* Those of deskew. */
enum { PAGE, GRAY_PAGE, BINARY_PAGE, INK, SMALL, TURNED, LEVEL_PAGE, LOCAL_MEAN, LIMIT, CONTRAST };

enum { PAGE_WIDTH = 2480, PAGE_HEIGHT = 3508, SMALL_WIDTH = 620, SMALL_HEIGHT = 877 };
enum { ANGLES = 41, MEAN_WINDOW = 31, INK_CONTRAST = 10 };

static inline double candidate_angle(int index)
{
    return -5 + 0.25 * index;
}

CLIMG_BEGIN_DECLS

/* Room for the row sums of every candidate, one after another, and the angle whose sums vary most.
 */
double *candidate_sums(void);
double levelling_angle(void);

CLIMG_END_DECLS

#endif

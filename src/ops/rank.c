#include "ops/window.h"

#include <limits.h>

static const window_stages median_stages = { .small = WINDOW_STAGE("median", "small", true) };
static const window_stages erode_stages = WINDOW_STAGES("erode");
static const window_stages dilate_stages = WINDOW_STAGES("dilate");

climg_status climg_median(const climg_image *src, climg_image *dst, int size,
                          const climg_border_params *params)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SHAPE);
    if (size != 3 && size != 5)
        return FAIL(CLIMG_ERROR_UNSUPPORTED, "size is %d, but this supports only 3, 5", size);
    const window square = { &median_stages, RULE_MEDIAN, .width = size, .height = size };
    return window_apply(src, dst, square, params);
}

/* A window that holds the whole row and a pixel of border, wherever it stands, gains no new value
   by growing. */
static int useful_side(int side, int image_side)
{
    const int enough = 2 * image_side + 7;
    return side < enough ? side : enough;
}

static climg_status extreme(const climg_image *src, climg_image *dst, window_rule rule, int width,
                            int height, const climg_border_params *params)
{
    REQUIRE_OPERAND(src, dst, SAME_SHAPE);
    TRY(require_window(width, height, INT_MAX));
    const window rectangle = { rule == RULE_LEAST ? &erode_stages : &dilate_stages, rule,
                               useful_side(width, src->desc.width),
                               useful_side(height, src->desc.height), .is_separable = true };
    return window_apply(src, dst, rectangle, params);
}

climg_status climg_erode(const climg_image *src, climg_image *dst, int width, int height,
                         const climg_border_params *params)
{
    BEGIN_CALL();
    return extreme(src, dst, RULE_LEAST, width, height, params);
}

climg_status climg_dilate(const climg_image *src, climg_image *dst, int width, int height,
                          const climg_border_params *params)
{
    BEGIN_CALL();
    return extreme(src, dst, RULE_GREATEST, width, height, params);
}

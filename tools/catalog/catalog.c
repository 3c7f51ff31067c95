/* The list of tables. Each is a file under ops/, and ends with a record that has no name. */
#include "catalog/op.h"

#include <string.h>

extern const operation region_ops[], resize_ops[], rotate_ops[], warp_ops[], undistort_ops[],
    flip_ops[], smooth_ops[], convolve_ops[], bilateral_ops[], rank_ops[], morphology_ops[],
    color_ops[], hsv_ops[], tonemap_ops[], channel_ops[], arithmetic_ops[], maths_ops[],
    level_ops[], equalize_ops[], composite_ops[], alpha_ops[], draw_ops[], tensor_ops[],
    canny_ops[], component_ops[], distance_ops[], match_ops[], statistics_ops[], measure_ops[],
    integral_ops[];

static const struct {
    const char *title;
    const operation *ops;
} tables[] = {
    { "Region", region_ops },
    { "Size", resize_ops },
    { "Geometry", rotate_ops },
    { "Geometry", warp_ops },
    { "Geometry", undistort_ops },
    { "Geometry", flip_ops },
    { "Filter", smooth_ops },
    { "Filter", convolve_ops },
    { "Filter", bilateral_ops },
    { "Filter", rank_ops },
    { "Filter", morphology_ops },
    { "Colour", color_ops },
    { "Colour", hsv_ops },
    { "Colour", tonemap_ops },
    { "Channel", channel_ops },
    { "Arithmetic", arithmetic_ops },
    { "Arithmetic", maths_ops },
    { "Arithmetic", level_ops },
    { "Contrast", equalize_ops },
    { "Compositing", composite_ops },
    { "Compositing", alpha_ops },
    { "Compositing", draw_ops },
    { "Type and tensor", tensor_ops },
    { "Analysis", canny_ops },
    { "Analysis", component_ops },
    { "Analysis", distance_ops },
    { "Analysis", match_ops },
    { "Statistics", statistics_ops },
    { "Statistics", measure_ops },
    { "Statistics", integral_ops },
};

static const operation *locate(int index, const char **title)
{
    for (int i = 0; i < LENGTH_OF(tables); i++) {
        *title = tables[i].title;
        for (const operation *op = tables[i].ops; op->name; op++)
            if (index-- == 0)
                return op;
    }
    return NULL;
}

const operation *catalog_at(int index)
{
    const char *title = NULL;
    return locate(index, &title);
}

const char *catalog_title(int index)
{
    const char *title = NULL;
    return locate(index, &title) ? title : NULL;
}

const operation *catalog_find(const char *name)
{
    int index = 0;
    while (catalog_at(index) && strcmp(catalog_at(index)->name, name) != 0)
        index++;
    return catalog_at(index);
}

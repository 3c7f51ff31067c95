#include "fuse/shapes.h"

#include "fuse/stack.h"

#include <string.h>

static const char *const class_names[SHAPE_CLASS_COUNT] = {
    [SHAPE_POINTWISE] = "pointwise", [SHAPE_RESIZE] = "resize", [SHAPE_WARP] = "warp",
    [SHAPE_FILTER] = "filter",       [SHAPE_REDUCE] = "reduce",
};

typedef struct shape_rule {
    climg_skeleton skeleton;
    const char *platform, *device; /* a part of each name; NULL fits any */
    shape_table shapes;
} shape_rule;

/* From the particular to the general: each class takes the first rule that fits and lists it.
   Shapes are { span, rows, group width, group height }. */
/* clang-format off */
#define NATIVE_CPU_SHAPES { {                                                                      \
        [SHAPE_POINTWISE] = { 16384, 8, 1, 1 },                                                   \
        [SHAPE_RESIZE]    = { 4096, 32, 1, 1 },                                                    \
        [SHAPE_WARP]      = { 256, 64, 1, 1 },                                                     \
        [SHAPE_FILTER]    = { 512, 64, 1, 1 },                                                     \
        [SHAPE_REDUCE]    = { 8192, 64, 1, 1 } } }

static const shape_rule rules[] = {
    { CLIMG_SKELETON_GPU, NULL, NULL, { {
        [SHAPE_POINTWISE] = { 16, 1, 64, 4 },
        [SHAPE_RESIZE]    = { 8, 4, 32, 2 },
        [SHAPE_WARP]      = { 4, 2, 16, 8 },
        [SHAPE_FILTER]    = { 8, 8, 32, 4 },
        [SHAPE_REDUCE]    = { 16, 8, 32, 8 } } } },

    { CLIMG_SKELETON_CPU, "Portable Computing Language", NULL, NATIVE_CPU_SHAPES },
    { CLIMG_SKELETON_CPU, "Intel(R) OpenCL", NULL, NATIVE_CPU_SHAPES },
    /* llvmpipe limits how often a work-item's loops may turn. */
    { CLIMG_SKELETON_CPU, NULL, "llvmpipe", { {
        [SHAPE_FILTER]    = { 16, 2, 1, 1 } } } },
    /* Tiles live in private memory, of which only a native CPU runtime has plenty. */
    { CLIMG_SKELETON_CPU, NULL, NULL, { {
        [SHAPE_POINTWISE] = { 64, 4, 1, 1 },
        [SHAPE_RESIZE]    = { 64, 4, 1, 1 },
        [SHAPE_WARP]      = { 64, 4, 1, 1 },
        [SHAPE_FILTER]    = { 64, 8, 1, 1 },
        [SHAPE_REDUCE]    = { 64, 8, 1, 1 } } } },
};
/* clang-format on */

static bool rule_fits(const shape_rule *rule, const climg_context *context)
{
    const bool is_for_cpus = rule->skeleton == CLIMG_SKELETON_CPU && rule->platform;
    return rule->skeleton == context->skeleton &&
           (!is_for_cpus || context->info.kind == CLIMG_DEVICE_CPU) &&
           (!rule->platform || strstr(context->info.platform, rule->platform)) &&
           (!rule->device || strstr(context->info.name, rule->device));
}

shape_table shapes_for_device(const climg_context *context)
{
    shape_table table = { 0 };
    for (size_t r = 0; r < sizeof rules / sizeof rules[0]; r++)
        for (int c = 0; c < SHAPE_CLASS_COUNT && rule_fits(&rules[r], context); c++)
            if (table.of[c].span == 0)
                table.of[c] = shape_within(rules[r].shapes.of[c], context->limits.group_size);
    for (int c = 0; c < SHAPE_CLASS_COUNT; c++)
        table.of[c] = shape_within_stack(context, table.of[c]);
    return table;
}

const char *climg_shape_class(int index)
{
    return index >= 0 && index < SHAPE_CLASS_COUNT ? class_names[index] : NULL;
}

shape_class shape_class_named(const char *name)
{
    int index = 0;
    while (index < SHAPE_CLASS_COUNT && strcmp(class_names[index], name) != 0)
        index++;
    return (shape_class)index;
}

static bool is_power_of_two(int value, int lowest, int highest)
{
    return value >= lowest && value <= highest && (value & (value - 1)) == 0;
}

const char *shape_fault(const climg_context *context, climg_work_shape shape)
{
    if (context->skeleton == CLIMG_SKELETON_CPU) {
        const bool fits = is_power_of_two(shape.span, 64, 16384) &&
                          is_power_of_two(shape.rows, 2, 256) && shape.group_width == 1 &&
                          shape.group_height == 1;
        return fits ? NULL
                    : "powers of two: a span of 64 to 16384, 2 to 256 rows and a group of 1x1";
    }
    const bool fits =
        is_power_of_two(shape.span, 4, 16) && is_power_of_two(shape.rows, 1, 32) &&
        is_power_of_two(shape.group_width, 1, 256) &&
        is_power_of_two(shape.group_height, 1, 256 / shape.group_width) &&
        (size_t)shape.group_width * (size_t)shape.group_height <= context->limits.group_size;
    return fits ? NULL
                : "powers of two: a span of 4 to 16, 1 to 32 rows and a group of at most 256 "
                  "work-items that the device allows";
}

climg_work_shape shape_overridden(climg_work_shape shape, climg_work_shape fixed)
{
    return (climg_work_shape){ fixed.span ? fixed.span : shape.span,
                               fixed.rows ? fixed.rows : shape.rows,
                               fixed.group_width ? fixed.group_width : shape.group_width,
                               fixed.group_height ? fixed.group_height : shape.group_height };
}

climg_work_shape shape_within(climg_work_shape shape, size_t limit)
{
    while ((size_t)shape.group_width * (size_t)shape.group_height > (limit ? limit : 1)) {
        if (shape.group_height > 1)
            shape.group_height /= 2;
        else
            shape.group_width /= 2;
    }
    return shape;
}

/* Which taps a sample takes, and how a weight rounds, depend on the last bit of Pillow's doubles.
   So positions are computed in its order, not in the integers of resample_weights.c. */
#include "ops/pillow.h"

#include "ops/checks.h"
#include "ops/gpu_shape.h"
#include "ops/resample_weights.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const stage stage_pillow = {
    .name = "resize as pillow",
    .kind = STAGE_GATHER,
    .file = "ops/pillow/params.cl",
    .gpu = { .file = "ops/pillow/gpu.cl" },
    .cpu = { .file = "ops/pillow/cpu.cl" },
    .shape = SHAPE_RESIZE,
};

/* The twins are in cl/ops/pillow/axis.cl, which describes the table. */
enum { WEIGHT_ONE = 1 << 22, TAPS_AT_ONCE = 4, ENTRY_WORDS = 4 };

typedef struct axis_entry {
    cl_int stride;
    cl_uint ranges_at, weights_at;
    cl_int blends;
} axis_entry;

typedef struct tap_range {
    cl_int first, end;
} tap_range;

static double scale_of(const resampled_axis *axis)
{
    return (double)axis->size / axis->count;
}

static double support_of(const resampled_axis *axis)
{
    const double radius = axis->filter == CLIMG_FILTER_AREA ? 0.5 : filter_radius(axis->filter);
    return radius * fmax(scale_of(axis), 1);
}

static size_t whole_groups(size_t words)
{
    return (words + TAPS_AT_ONCE - 1) / TAPS_AT_ONCE * TAPS_AT_ONCE;
}

static size_t stride_of(const resampled_axis *axis)
{
    const double taps = axis->filter == CLIMG_FILTER_NEAREST ? 1 : ceil(2 * support_of(axis)) + 1;
    return whole_groups((size_t)fmin(taps, axis->size));
}

static size_t range_words(const resampled_axis *axis)
{
    return whole_groups(2 * (size_t)axis->count);
}

static size_t axis_words(const resampled_axis *axis)
{
    return range_words(axis) + stride_of(axis) * (size_t)axis->count;
}

static double tap_weight(const resampled_axis *axis, double centre, int tap)
{
    const double distance = (tap - centre + 0.5) * (1 / fmax(scale_of(axis), 1));
    if (axis->filter == CLIMG_FILTER_AREA)
        return distance > -0.5 && distance <= 0.5;
    return filter_at(axis, distance);
}

static tap_range weigh_taps(const resampled_axis *axis, int d, cl_int *weights)
{
    const double centre = (d + 0.5) * scale_of(axis), support = support_of(axis);
    const int first = (int)fmax(centre - support + 0.5, 0);
    const int end = (int)fmin(centre + support + 0.5, axis->size);
    double total = 0;
    for (int tap = first; tap < end; tap++)
        total += tap_weight(axis, centre, tap);
    for (int tap = first; tap < end && total != 0; tap++)
        weights[tap - first] = (cl_int)lround(tap_weight(axis, centre, tap) / total * WEIGHT_ONE);
    return (tap_range){ axis->origin + first, axis->origin + end };
}

static void fill_axis(const resampled_axis *axis, tap_range *ranges, cl_int *weights)
{
    const size_t stride = stride_of(axis);
    /* Nearest adds up its steps, and their errors decide the ties. */
    double position = scale_of(axis) / 2;
    for (int d = 0; d < axis->count; d++, weights += stride) {
        if (axis->filter == CLIMG_FILTER_NEAREST) {
            const int tap = axis->origin + (int)fmin(position, axis->size - 1);
            ranges[d] = (tap_range){ tap, tap + 1 };
            weights[0] = WEIGHT_ONE;
            position += scale_of(axis);
        } else {
            ranges[d] = weigh_taps(axis, d, weights);
        }
    }
}

static void fill_table(const void *bytes, void *table)
{
    const weights_key *key = bytes;
    axis_entry *entries = table;
    cl_int *words = table;
    size_t at = (size_t)key->rect_count * 2 * ENTRY_WORDS;
    for (int i = 0; i < 2 * key->rect_count; i++) {
        const resampled_axis axis = axis_of(key, i);
        const bool blends = axis.filter != CLIMG_FILTER_NEAREST && axis.size != axis.count;
        entries[i] = (axis_entry){ (cl_int)stride_of(&axis), (cl_uint)at,
                                   (cl_uint)(at + range_words(&axis)), blends };
        memset(words + at, 0, axis_words(&axis) * sizeof *words);
        fill_axis(&axis, (tap_range *)(words + at), words + at + range_words(&axis));
        at += axis_words(&axis);
    }
}

static climg_status require_pillow_can(const resize_task *task)
{
    if (task->to.type != CLIMG_U8 || layout_of(task->to.layout)->is_video)
        return FAIL(CLIMG_ERROR_UNSUPPORTED,
                    "exact is pillow, which takes u8 in any layout but video, and src is %s; "
                    "convert it first, or set antialias instead",
                    desc_name(task->from).chars);
    REQUIRE(task->own.align == CLIMG_ALIGN_CENTER,
            "exact is pillow, which samples at pixel centres, but align is %s; leave it unset",
            task->own.align == CLIMG_ALIGN_NPP ? "npp" : "corners");
    REQUIRE(task->own.b == 0 && task->own.c == 0.5,
            "exact is pillow, whose cubic has b 0 and c 0.5, but they are %g and %g; leave them "
            "unset",
            task->own.b, task->own.c);
    return CLIMG_OK;
}

climg_status resize_as_pillow(const climg_image *src, climg_image *dst, const resize_task *task)
{
    TRY(require_pillow_can(task));
    weights_key *key = weights_key_new(task);
    if (!key)
        return FAIL_NO_MEMORY();
    node_spec spec = resize_spec(&stage_pillow, src, task);
    size_t words = 0;
    for (int i = 0; i < 2 * key->rect_count; i += 2) {
        const resampled_axis across = axis_of(key, i), down = axis_of(key, i + 1);
        words += (size_t)2 * ENTRY_WORDS + axis_words(&across) + axis_words(&down);
        const double steps =
            (double)stride_of(&across) * fmax(scale_of(&down), 1) + (double)stride_of(&down);
        spec.cost = fmax(spec.cost, steps);
    }
    const cl_int params[2] = { task->list.is_given, (cl_int)task->own.first_item };
    spec.params = params;
    spec.params_size = sizeof params;
    spec.table = (table_spec){ words * sizeof(cl_int), key, weights_key_bytes(key), fill_table };
    spec.shape = gpu_shape(dst, (climg_work_shape){ 4, 1, 8, 16 });
    const climg_status status = fuse_apply(dst, &spec);
    free(key);
    return status;
}

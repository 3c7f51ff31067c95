#include "ops/resample.h"

#include "ops/checks.h"
#include "ops/gpu_shape.h"
#include "ops/resample_weights.h"

#include <stdlib.h>
#include <string.h>

static const stage stage_resample = {
    .name = "resample",
    .kind = STAGE_GATHER,
    .file = "ops/resample/params.cl",
    .gpu = { .file = "ops/resample/gpu.cl" },
    .cpu = { .file = "ops/resample/cpu.cl" },
    .shape = SHAPE_RESIZE,
};

/* All that the table depends on. */
typedef struct table_key {
    int32_t filter, antialias, aligns_as_npp, is_for_bytes, is_for_f32;
    int32_t width, height, rect_count;
    climg_rect rects[];
} table_key;

/* The table starts with one of these for each axis of each rectangle. The twin is in
   cl/ops/resample/params.cl. */
typedef struct axis_entry {
    cl_int taps;
    cl_uint at; /* in words from the table's start: the firsts, and after them the weights */
} axis_entry;

enum { WORD_BYTES = 4, ENTRY_WORDS = 2 };

/* The twin is in cl/ops/resample/axis.cl. */
enum { F32_HEADROOM = 4 };

static resampled_axis axis_of(const table_key *key, int index)
{
    const climg_rect rect = key->rects[index / 2];
    const bool is_down = index % 2;
    return (resampled_axis){ (climg_filter)key->filter,
                             key->antialias,
                             key->aligns_as_npp,
                             is_down ? rect.y : rect.x,
                             is_down ? rect.height : rect.width,
                             is_down ? key->height : key->width };
}

static size_t axis_words(const resampled_axis *axis)
{
    return (size_t)(1 + axis_taps(axis)) * (size_t)axis->count;
}

static size_t table_bytes(const table_key *key)
{
    size_t words = 0;
    for (int i = 0; i < 2 * key->rect_count; i++) {
        const resampled_axis axis = axis_of(key, i);
        words += ENTRY_WORDS + axis_words(&axis);
    }
    return words * WORD_BYTES;
}

static double most_taps(const table_key *key)
{
    double most = 0;
    for (int i = 0; i < 2 * key->rect_count; i += 2) {
        const resampled_axis across = axis_of(key, i), down = axis_of(key, i + 1);
        const double taps = (double)axis_taps(&across) * axis_taps(&down);
        most = taps > most ? taps : most;
    }
    return most;
}

static void fill_table(const void *bytes, void *table)
{
    const table_key *key = bytes;
    axis_entry *entries = table;
    size_t at = (size_t)key->rect_count * 2 * ENTRY_WORDS;
    for (int i = 0; i < 2 * key->rect_count; i++) {
        const resampled_axis axis = axis_of(key, i);
        entries[i] = (axis_entry){ axis_taps(&axis), (cl_uint)at };
        float *weights = (float *)table + at + axis.count;
        axis_fill(&axis, (int32_t *)table + at, weights);
        if (key->is_for_bytes && i % 2 == 1)
            axis_shorten(&axis, weights);
        if (key->is_for_f32 && i % 2 == 1)
            for (size_t k = 0; k < axis_words(&axis) - (size_t)axis.count; k++)
                weights[k] /= F32_HEADROOM;
        at += axis_words(&axis);
    }
}

/* The twin of cl/ops/resample/params.cl. */
typedef struct resample_params {
    axis_entry entries[2];
    cl_int has_rects, halves;
} resample_params;

static resample_params params_of(const table_key *key, bool has_rects)
{
    const resampled_axis across = axis_of(key, 0), down = axis_of(key, 1);
    const cl_uint at = (cl_uint)key->rect_count * 2 * ENTRY_WORDS;
    const bool halves = !has_rects && key->filter == CLIMG_FILTER_AREA &&
                        across.size == 2 * across.count && down.size == 2 * down.count;
    return (resample_params){ { { axis_taps(&across), at },
                                { axis_taps(&down), at + (cl_uint)axis_words(&across) } },
                              has_rects,
                              halves };
}

/* On a GPU, the tile's rows must fit in local memory. A work-item waits for its source pixels in
   turn, so one that has `many` for each result takes few results. */
static climg_work_shape shape_for(const climg_image *dst, bool halves, bool many)
{
    const int bytes = pixel_bytes_of(dst);
    return gpu_shape(dst, layout_of(dst->desc.layout)->has_alpha ? (climg_work_shape){ 4, 1, 16, 4 }
                          : bytes > 4                            ? (climg_work_shape){ 4, 1, 16, 8 }
                          : many                                 ? (climg_work_shape){ 4, 1, 32, 4 }
                          : bytes > 1                            ? (climg_work_shape){ 4, 2, 32, 4 }
                          : halves                               ? (climg_work_shape){ 8, 2, 16, 8 }
                                   : (climg_work_shape){ 8, 2, 32, 4 });
}

climg_status resample(const climg_image *src, climg_image *dst, rect_list list,
                      const climg_resize_params *own)
{
    const climg_rect whole = { 0, 0, src->desc.width, src->desc.height };
    const int rect_count = list.count > 0 ? list.count : 1;
    const size_t rect_bytes = (size_t)rect_count * sizeof whole;
    table_key *key = malloc(sizeof *key + rect_bytes);
    if (!key)
        return FAIL_NO_MEMORY();
    *key = (table_key){ (int32_t)own->filter,
                        own->antialias != 0,
                        own->align == CLIMG_ALIGN_NPP,
                        dst->desc.type == CLIMG_U8 && !layout_of(dst->desc.layout)->has_alpha,
                        dst->desc.type == CLIMG_F32,
                        dst->desc.width,
                        dst->desc.height,
                        rect_count };
    memcpy(key->rects, list.count > 0 ? list.rects : &whole, rect_bytes);

    const resample_params params = params_of(key, list.is_given);
    /* Not by a list's rectangles, or a new list could compile a kernel. */
    const bool shrinks_far = !list.is_given && whole.height >= 3 * dst->desc.height;
    const climg_status status = fuse_apply(
        dst, &(node_spec){ .stage = &stage_resample,
                           .inputs = { src },
                           WITH_PARAMS(params),
                           .table = { table_bytes(key), key, sizeof *key + rect_bytes, fill_table },
                           .has_item_limit = list.is_given,
                           .item_limit = list.count,
                           .cost = most_taps(key),
                           .shape = shape_for(dst, params.halves, shrinks_far) });
    free(key);
    return status;
}

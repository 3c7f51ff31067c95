#include "ops/checks.h"
#include "ops/resample.h"
#include "ops/resample_twice.h"

ASSERT_NO_TAIL_PADDING(climg_resize_params, antialias);

static const stage stage_resize = {
    .name = "resize",
    .kind = STAGE_GATHER,
    .file = "ops/resize/params.cl",
    .options = { "LINEAR", "RECTS", "RECTS_IN_TABLE" },
    .sample = "ops/resize/sample.cl",
    .gpu = { .file = "ops/resize/gpu.cl" },
    .cpu = { .file = "ops/resize/cpu.cl" },
    .shape = SHAPE_RESIZE,
};

static cl_ulong unit_of(int count)
{
    return ((UINT64_C(1) << 63) - 1) / (uint64_t)count + 1;
}

/* A short list travels with the launch, which saves a transfer that costs as much as the kernel. */
enum { RECTS_IN_PARAMS = 64 };

/* The twin of cl/ops/resize/params.cl. */
typedef struct resize_params {
    cl_ulong unit_x, unit_y;
    cl_int npp, unused;
    cl_ushort rects[RECTS_IN_PARAMS][4];
} resize_params;

static bool rects_fit_params(climg_desc src, climg_desc dst)
{
    return dst.count <= RECTS_IN_PARAMS && src.width <= UINT16_MAX && src.height <= UINT16_MAX;
}

/* Nearest and linear, which need no table of weights. */
static climg_status resize_by_taps(const climg_image *src, climg_image *dst, rect_list list,
                                   const climg_resize_params *own)
{
    const bool is_linear = own->filter == CLIMG_FILTER_LINEAR;
    const bool in_params = list.is_given && rects_fit_params(src->desc, dst->desc);
    const bool in_table = list.is_given && !in_params;
    resize_params params = { .unit_x = unit_of(dst->desc.width),
                             .unit_y = unit_of(dst->desc.height),
                             .npp = own->align == CLIMG_ALIGN_NPP };
    for (int i = 0; i < list.count && in_params; i++) {
        const int fields[4] = { list.rects[i].x, list.rects[i].y, list.rects[i].width,
                                list.rects[i].height };
        for (int k = 0; k < 4; k++)
            params.rects[i][k] = (cl_ushort)fields[k];
    }
    /* Crops are small, and would leave most lanes of a wide group idle. */
    const climg_work_shape narrow = { .group_width = 16, .group_height = 4 };
    const node_spec spec = {
        .stage = &stage_resize,
        .inputs = { src },
        .options = { is_linear, in_params ? RECTS_IN_PARAMS : 0, in_table },
        .params = &params,
        .params_size = in_params ? sizeof params : offsetof(resize_params, rects),
        .table = table_of_bytes(list.rects, in_table ? (size_t)list.count * sizeof *list.rects : 0),
        .has_item_limit = list.is_given,
        .item_limit = list.count,
        .items_to_fill = is_linear ? 3072 : 0,
        .shape = list.is_given && dst->context->skeleton == CLIMG_SKELETON_GPU
                     ? narrow
                     : (climg_work_shape){ 0 },
    };
    return fuse_apply(dst, &spec);
}

static climg_status resize(const climg_image *src, climg_image *dst, rect_list list,
                           const climg_resize_params *params)
{
    climg_resize_params own;
    TRY(READ_PARAMS(&own, params));
    TRY(resolve_filter(&own.filter, ~0u));
    REQUIRE((unsigned)own.align <= CLIMG_ALIGN_NPP, "align is %d, which is no climg_align",
            (int)own.align);
    if (own.antialias && own.filter == CLIMG_FILTER_NEAREST)
        return FAIL(CLIMG_ERROR_UNSUPPORTED,
                    "filter is nearest, but antialias supports only linear, cubic, lanczos, area");
    if (!list.is_given && takes_two_passes(src->desc, dst->desc, &own))
        return resample_twice(src, dst, &own);
    if (own.antialias || own.filter > CLIMG_FILTER_LINEAR)
        return resample(src, dst, list, &own);

    return resize_by_taps(src, dst, list, &own);
}

climg_status climg_resize(const climg_image *src, climg_image *dst,
                          const climg_resize_params *params)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_FORMAT);
    return resize(src, dst, (rect_list){ 0 }, params);
}

static bool lies_inside(climg_rect rect, climg_desc image)
{
    return rect.x >= 0 && rect.y >= 0 && rect.width > 0 && rect.height > 0 &&
           rect.width <= image.width - rect.x && rect.height <= image.height - rect.y;
}

climg_status climg_resize_rects(const climg_image *src, climg_image *dst, const climg_rect *rects,
                                int count, const climg_resize_params *params)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_FORMAT);
    REQUIRE(count >= 0 && count <= dst->desc.count, "count is %d, but dst has room for 0 to %d",
            count, dst->desc.count);
    REQUIRE(rects || count == 0, "rects is NULL");
    for (int i = 0; i < count; i++)
        REQUIRE(lies_inside(rects[i], src->desc),
                "rects[%d], %dx%d at (%d, %d), is empty or leaves the %dx%d src; climg_rect_clip "
                "gives the part inside",
                i, rects[i].width, rects[i].height, rects[i].x, rects[i].y, src->desc.width,
                src->desc.height);
    return resize(src, dst, (rect_list){ rects, count, true }, params);
}

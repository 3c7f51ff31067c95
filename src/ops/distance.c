/* The distance transform, as three gathers. cl/ops/distance/passes.cl explains them. */
#include "ops/checks.h"
#include "ops/gpu_shape.h"

#include <climg/distance.h>

#define PASS(title, walker, family, is_plain)                                                      \
    {                                                                                              \
        .name = (title), .kind = STAGE_GATHER, .shape = (family),                                  \
        .gpu = { "ops/distance/gpu_" walker ".cl", .needs_plain = (is_plain) }, .cpu = {           \
            "ops/distance/cpu_" walker ".cl",                                                      \
            .needs_plain = (is_plain)                                                              \
        }                                                                                          \
    }

static const stage stage_zeros = PASS("mark zeros", "zeros", SHAPE_RESIZE, false);
static const stage stage_columns = PASS("distance in columns", "columns", SHAPE_FILTER, false);
static const stage stage_rows = PASS("distance", "rows", SHAPE_RESIZE, true);

/* The twin is in cl/ops/distance/passes.cl. */
enum { BAND_ROWS = 32 };

static climg_status run_passes(const climg_image *src, climg_image *zeros, climg_image *gaps,
                               climg_image *dst)
{
    enum { STEPS_TO_SEARCH = 32 };
    node_spec spec = { .stage = &stage_zeros,
                       .inputs = { src },
                       .cost = BAND_ROWS,
                       .shape = gpu_shape(dst, (climg_work_shape){ 4, 1, 64, 2 }) };
    spec.shape.rows = 1;
    TRY(fuse_apply(zeros, &spec));

    spec.stage = &stage_columns;
    spec.inputs[0] = zeros;
    spec.cost = 2 + (double)zeros->desc.height / BAND_ROWS;
    spec.shape.rows = BAND_ROWS;
    TRY(fuse_apply(gaps, &spec));

    spec = (node_spec){ .stage = &stage_rows,
                        .inputs = { gaps },
                        .cost = STEPS_TO_SEARCH,
                        .shape = gpu_shape(dst, (climg_work_shape){ 4, 1, 256, 1 }) };
    return fuse_apply(dst, &spec);
}

climg_status climg_distance(const climg_image *src, climg_image *dst)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SIZE | SAME_LAYOUT);
    climg_desc desc = src->desc;
    if (desc.layout != CLIMG_GRAY)
        return FAIL(CLIMG_ERROR_UNSUPPORTED,
                    "src is %s, but must be gray; make a mask of it with climg_convert_color or "
                    "climg_extract_channel (the step `gray`)",
                    desc_name(desc).chars);
    TRY(require_type("dst", dst, ONE_OF(CLIMG_F32)));
    /* Up to here, the square of any distance fits 31 bits. */
    if (desc.width > CLIMG_MAX_DISTANCE_SIDE || desc.height > CLIMG_MAX_DISTANCE_SIDE)
        return FAIL(CLIMG_ERROR_LIMIT,
                    "src is %dx%d, and the limit is %d a side; take it in parts that overlap",
                    desc.width, desc.height, CLIMG_MAX_DISTANCE_SIDE);

    desc.type = CLIMG_U16;
    climg_image gaps = temporary_virtual(src->context, desc);
    desc.type = CLIMG_S32;
    desc.height = (desc.height - 1) / BAND_ROWS + 1;
    climg_image zeros = temporary_virtual(src->context, desc);
    const climg_status status = run_passes(src, &zeros, &gaps, dst);
    temporary_discard(&zeros);
    temporary_discard(&gaps);
    return status;
}

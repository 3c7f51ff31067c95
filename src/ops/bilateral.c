#include "ops/gpu_shape.h"
#include "ops/window.h"

#include <math.h>

static const stage stage_bilateral = { .name = "bilateral",
                                       .kind = STAGE_GATHER,
                                       .file = "ops/bilateral/params.cl",
                                       .gpu = { .file = "ops/bilateral/gpu.cl" },
                                       .cpu = { .file = "ops/bilateral/cpu.cl" },
                                       .shape = SHAPE_FILTER };

typedef struct bilateral_params {
    pixel_bits value;
    cl_int size, border, band_rows;
    cl_float scale;
} bilateral_params;

typedef struct disc {
    double radius, sigma;
} disc;

static void weigh_disc(const void *key, void *table)
{
    const disc *self = key;
    const int radius = (int)self->radius;
    cl_float *weights = table;
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++) {
            const int square = x * x + y * y;
            const double weight = exp(-0.5 * square / self->sigma / self->sigma);
            /* Weights this small add nothing, and could lead to denormals. */
            const bool counts = square > 0 && square <= radius * radius && weight > 0x1p-40;
            *weights++ = counts ? (float)weight : 0;
        }
}

static climg_status smooth(const climg_image *src, climg_image *dst, disc taps, double range,
                           climg_border_params border)
{
    enum { LINE_BYTES = 2048, TILE_ROWS = 32, STEPS_FOR_A_TAP = 4 };
    const climg_desc from = src->desc;
    const int size = 2 * (int)taps.radius + 1, channels = layout_of(from.layout)->channels;
    const int colours = channels < 3 ? channels : 3, rows = channels == 1 ? 2 : 1;
    const bilateral_params values = { scalar_bits(border.value, from.layout, from.type), size,
                                      (cl_int)border.border,
                                      staged_window_rows(size, colours, rows),
                                      (float)fmin(sqrt(0.5 / log(2)) / range, 0x1p127) };
    node_spec spec = { .stage = &stage_bilateral,
                       .inputs = { src },
                       WITH_PARAMS(values),
                       .table = { (size_t)(size * size) * sizeof(cl_float), &taps, sizeof taps,
                                  weigh_disc },
                       .cost = STEPS_FOR_A_TAP * size * size,
                       .shape = gpu_shape(dst, staged_shape(rows)) };
    if (dst->context->skeleton != CLIMG_SKELETON_GPU)
        TRY(cpu_tile(dst->context, colours * (int)sizeof(cl_float), LINE_BYTES, TILE_ROWS,
                     &spec.shape));
    return fuse_apply(dst, &spec);
}

climg_status climg_bilateral(const climg_image *src, climg_image *dst, double sigma, double range,
                             int size, const climg_border_params *params)
{
    /* Up to here, no sum of f32 differences can overflow. */
    const double widest_range = 1e30;
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SHAPE);
    TRY(require_not_s32("src", src));
    REQUIRE(sigma > 0 && isfinite(sigma), "sigma is %g, not a finite number above 0", sigma);
    REQUIRE(range > 0 && range <= widest_range, "range is %g, but must be above 0 and at most %g",
            range, widest_range);
    REQUIRE(size >= 0, "size is %d, but must be above 0, or 0 to follow sigma", size);
    const double radius = fmax(size ? floor(size / 2.0) : rint(1.5 * sigma), 1);
    if (2 * radius + 1 > CLIMG_MAX_BILATERAL_WINDOW)
        return FAIL(CLIMG_ERROR_LIMIT,
                    "size %d and sigma %g give a window of %g, and the limit is %d; give a smaller "
                    "size, or shrink the image first",
                    size, sigma, 2 * radius + 1, CLIMG_MAX_BILATERAL_WINDOW);
    climg_border_params border;
    TRY(READ_PARAMS(&border, params));
    TRY(resolve_border(&border.border, CLIMG_BORDER_REPLICATE, false));
    return smooth(src, dst, (disc){ radius, sigma }, range, border);
}

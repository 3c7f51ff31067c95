#include "ops/checks.h"

#include <climg/channels.h>

static const stage stage_demosaic = {
    .name = "demosaic",
    .kind = STAGE_GATHER,
    .file = "ops/demosaic/params.cl",
    .sample = "ops/demosaic/sample.cl",
    .gpu = { .file = "ops/demosaic/gpu.cl" },
    .cpu = { .file = "ops/demosaic/cpu.cl" },
    .shape = SHAPE_FILTER,
};

climg_status climg_demosaic(const climg_image *src, climg_image *dst, climg_bayer pattern)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SIZE | SAME_TYPE);
    TRY(require_not_s32("src", src));
    const layout_info *layout = layout_of(dst->desc.layout);
    if (src->desc.layout != CLIMG_GRAY || layout->channels < 3)
        return FAIL(CLIMG_ERROR_UNSUPPORTED,
                    "src is %s and dst is %s, but this supports only a gray src, and a dst of "
                    "three or four channels",
                    layout_of(src->desc.layout)->name, layout->name);
    REQUIRE(src->desc.width >= 2 && src->desc.height >= 2,
            "src is %dx%d, but it takes 2x2 pixels to hold every colour", src->desc.width,
            src->desc.height);
    REQUIRE(pattern >= CLIMG_BAYER_RGGB && pattern <= CLIMG_BAYER_BGGR,
            "pattern is %d, which is no climg_bayer", (int)pattern);

    const bool red_is_right = pattern == CLIMG_BAYER_GRBG || pattern == CLIMG_BAYER_BGGR;
    const bool red_is_below = pattern == CLIMG_BAYER_GBRG || pattern == CLIMG_BAYER_BGGR;
    const struct {
        cl_int x, y;
    } first_channel = { red_is_right != layout->is_bgr, red_is_below != layout->is_bgr };
    const bool has_ragged_rows =
        dst->desc.width % 8 != 0; /* their ends are slow, so take fewer at a time */
    return fuse_apply(dst, &(node_spec){ .stage = &stage_demosaic,
                                         .inputs = { src },
                                         WITH_PARAMS(first_channel),
                                         .items_to_fill = has_ragged_rows ? 1536 : 768 });
}

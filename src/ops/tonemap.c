#include "ops/checks.h"
#include "ops/tonemap_curves.h"

#include <climg/tonemap.h>

ASSERT_NO_TAIL_PADDING(climg_tonemap_params, peak);

enum { USUAL_PEAK = 1000, STEPS_FOR_A_SAMPLE = 8 };

static const stage stage_tonemap = { .name = "tonemap",
                                     .kind = STAGE_PIXEL,
                                     .file = "ops/tonemap/tonemap.cl",
                                     .options = { "RED", "IS_HLG" } };

climg_status climg_tonemap(const climg_image *src, climg_image *dst,
                           const climg_tonemap_params *params)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SIZE);
    REQUIRE_OPERAND(src, dst, SAME_LAYOUT);
    const layout_info *layout = layout_of(src->desc.layout);
    if (layout->channels < 3 || src->desc.type != CLIMG_U16 || dst->desc.type != CLIMG_U8)
        return FAIL(CLIMG_ERROR_UNSUPPORTED,
                    "src is %s and dst is %s, but this maps colours in u16 to u8; "
                    "climg_convert and climg_convert_color give those (the steps `convert` and "
                    "`color`)",
                    desc_name(src->desc).chars, desc_name(dst->desc).chars);
    climg_tonemap_params own;
    TRY(READ_PARAMS(&own, params));
    REQUIRE((unsigned)own.transfer <= CLIMG_TRANSFER_HLG,
            "transfer is %d, which is no climg_transfer", (int)own.transfer);
    REQUIRE(own.peak == 0 || (own.peak >= TARGET_NITS && own.peak <= PQ_NITS),
            "peak is %g, but must be from %d to %d nits, or 0 for %d", own.peak, TARGET_NITS,
            PQ_NITS, USUAL_PEAK);

    const bool is_hlg = own.transfer == CLIMG_TRANSFER_HLG;
    const tone_source source = { own.peak == 0 ? USUAL_PEAK : own.peak, is_hlg };
    return fuse_apply(dst, &(node_spec){ .stage = &stage_tonemap,
                                         .inputs = { src },
                                         .options = { layout->is_bgr ? 2 : 0, is_hlg },
                                         .table = { sizeof(tone_curves), &source, sizeof source,
                                                    tone_curves_fill },
                                         .cost = STEPS_FOR_A_SAMPLE });
}

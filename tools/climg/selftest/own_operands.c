/* Cases that make operands of their own, since noise of one size will not do. */
#include "probe.h"

static climg_status mul_in_place(probe *p)
{
    return climg_mul(p->dst, p->b, p->dst, 7);
}

/* Noise is hardly ever 0. */
static const climg_image *half_mask(probe *p)
{
    climg_image *mask = climg_scope_virtual(p->scope, climg_image_desc(p->b));
    return climg_threshold(p->b, mask, 127, 1) == CLIMG_OK ? mask : NULL;
}

static climg_status copy_masked(probe *p)
{
    return climg_copy_masked(p->a, half_mask(p), p->dst);
}

static climg_status fill_masked(probe *p)
{
    return climg_fill_masked(half_mask(p), p->dst, probe_value(p));
}

/* The smallest probes cannot hold a pattern, so the mosaic is noise of its own. */
static climg_status demosaic(probe *p)
{
    climg_desc mosaic = p->desc, color = climg_image_desc(p->dst);
    color.width = ++mosaic.width;
    color.height = ++mosaic.height;
    climg_image *result = probe_noise(p, color, 1);
    const climg_status status = climg_demosaic(probe_noise(p, mosaic, 2), result,
                                               (climg_bayer)(CLIMG_BAYER_RGGB + p->round % 4));
    if (status == CLIMG_OK)
        probe_digest_image(p, result);
    return status;
}

static climg_status pad(probe *p)
{
    const int width = (p->desc.width + 2) / 3, height = (p->desc.height + 1) / 2;
    return climg_pad(
        climg_scope_roi(p->scope, p->a, (climg_rect){ 0, 0, width, height }), p->dst,
        p->desc.width / 2, p->desc.height / 3,
        CLIMG_WITH(climg_border_params, .border = p->row->args.border, .value = probe_value(p)));
}

static climg_status remap(probe *p)
{
    climg_desc desc = p->desc;
    desc.layout = CLIMG_GRAY;
    const climg_image *noise[2] = { probe_noise(p, desc, 1), probe_noise(p, desc, 2) };
    desc.type = CLIMG_F32;
    climg_image *maps[2] = { climg_scope_virtual(p->scope, desc),
                             climg_scope_virtual(p->scope, desc) };
    TRY(climg_convert(noise[0], maps[0], (desc.width + 3) / 255.0, -2));
    TRY(climg_convert(noise[1], maps[1], (desc.height + 3) / 255.0, -2));
    return climg_remap(
        p->a, maps[0], maps[1], p->dst,
        CLIMG_WITH(climg_warp_params, .border = (climg_border)p->round, .value = probe_value(p)));
}

static climg_status transpose(probe *p)
{
    climg_desc turned = p->desc;
    turned.width = p->desc.height;
    turned.height = p->desc.width;
    return climg_transpose(probe_noise(p, turned, 1), p->dst);
}

const selftest_case own_operand_cases[] = {
    { mul_in_place, { SRC(RGB, U8), .selftest = "mul/rgb-u8-in-place" } },
    { copy_masked,
      { SRC(RGB, U8), SRC_AT(1, GRAY, U8), .selftest = "composite/copy-masked-rgb-u8" } },
    { fill_masked,
      { SRC(GRAY, F32), SRC_AT(1, GRAY, U8), .selftest = "composite/fill-masked-f32" } },
    { demosaic, { SRC(GRAY, U8), DST(RGB, U8), .selftest = "demosaic/rgb-u8" } },
    { demosaic, { SRC(GRAY, F32), DST(RGBA, F32), .selftest = "demosaic/rgba-f32" } },
    { pad, { SRC(GRAY, U8), BORDER(REFLECT), .selftest = "copy/pad-reflect" } },
    { remap, { SRC(RGB, U8), .selftest = "warp/remap-rgb-u8" } },
    { transpose, { SRC(GRAY, U8), .selftest = "flip/transpose-gray-u8" } },
    { 0 },
};

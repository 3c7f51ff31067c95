#include "../probe.h"

static climg_status pad(probe *p)
{
    const int width = (p->desc.width + 2) / 3, height = (p->desc.height + 1) / 2;
    return climg_pad(
        climg_scope_roi(p->scope, p->a, (climg_rect){ 0, 0, width, height }), p->dst,
        p->desc.width / 2, p->desc.height / 3,
        CLIMG_WITH(climg_border_params, .border = p->row->border, .value = probe_value(p)));
}

static climg_status resize(probe *p)
{
    return climg_resize(p->a, p->dst,
                        CLIMG_WITH(climg_resize_params, .filter = p->row->filter,
                                   .align = (climg_align)(p->round % 3)));
}

static climg_status rotate(probe *p)
{
    const double degrees[] = { 31.5, 45, -3, 200.25, 0.1 };
    return climg_rotate(p->a, p->dst, degrees[p->round],
                        CLIMG_WITH(climg_warp_params, .filter = p->row->filter,
                                   .border = p->row->border, .value = probe_value(p),
                                   .scale = 0.9));
}

static climg_status resample(probe *p)
{
    return climg_resize(p->a, p->dst,
                        CLIMG_WITH(climg_resize_params,
                                   .filter = (climg_filter)(CLIMG_FILTER_LINEAR + p->round % 4),
                                   .antialias = p->round % 2 == 0));
}

/* Three rows for a perspective map, or two affine maps. */
static const double matrices[12] = { 0.9, 0.2, -1.3, -0.1, 1.1, 0.7, 2e-4, -3e-4, 1, 1, 0.01, 0 };

static climg_warp_params warp_params(const probe *p)
{
    return *CLIMG_WITH(climg_warp_params, .filter = p->row->filter, .value = probe_value(p),
                       .border = (climg_border)(p->round % CLIMG_BORDER_KEEP),
                       .inverse = p->round % 2);
}

static climg_status affine(probe *p)
{
    const climg_warp_params params = warp_params(p);
    return climg_affine(p->a, p->dst, matrices, &params);
}

static climg_status affine_batch(probe *p)
{
    const climg_warp_params params = warp_params(p);
    const int count = climg_image_desc(p->dst).count > 1 ? 2 : 1;
    return climg_affine_batch(p->a, p->dst, matrices, count, &params);
}

static climg_status perspective(probe *p)
{
    const climg_warp_params params = warp_params(p);
    return climg_perspective(p->a, p->dst, matrices, &params);
}

static climg_status remap(probe *p)
{
    const climg_warp_params params = warp_params(p);
    climg_desc desc = p->desc;
    desc.layout = CLIMG_GRAY;
    const climg_image *noise[2] = { probe_noise(p, desc, 1), probe_noise(p, desc, 2) };
    desc.type = CLIMG_F32;
    climg_image *maps[2] = { climg_scope_virtual(p->scope, desc),
                             climg_scope_virtual(p->scope, desc) };
    TRY(climg_convert(noise[0], maps[0], (desc.width + 3) / 255.0, -2));
    TRY(climg_convert(noise[1], maps[1], (desc.height + 3) / 255.0, -2));
    return climg_remap(p->a, maps[0], maps[1], p->dst, &params);
}

static climg_status flip(probe *p)
{
    return climg_flip(p->a, p->dst, (climg_axis)(CLIMG_AXIS_X + p->round % 3));
}

static climg_status transpose(probe *p)
{
    climg_desc turned = p->desc;
    turned.width = p->desc.height;
    turned.height = p->desc.width;
    return climg_transpose(probe_noise(p, turned, 1), p->dst);
}

const selftest_case geometry_cases[] = {
    { "copy/pad-reflect", pad, SRC(GRAY, U8), .border = CLIMG_BORDER_REFLECT },
    { "resize/linear-rgb-u8", resize, SRC(RGB, U8), .resizes = true },
    { "resize/linear-bgra-u16", resize, SRC(BGRA, U16), .resizes = true },
    { "resize/nearest-gray-u8", resize, SRC(GRAY, U8), .filter = CLIMG_FILTER_NEAREST,
      .resizes = true },
    { "rotate/constant-rgb-u8", rotate, SRC(RGB, U8), .border = CLIMG_BORDER_CONSTANT },
    { "rotate/keep-gray-u8", rotate, SRC(GRAY, U8), .border = CLIMG_BORDER_KEEP, .resizes = true },
    { "rotate/wrap-planar-s16", rotate, SRC(RGB_PLANAR, S16), .border = CLIMG_BORDER_WRAP },
    { "rotate/nearest-replicate-f32", rotate, SRC(GRAY, F32), .filter = CLIMG_FILTER_NEAREST,
      .border = CLIMG_BORDER_REPLICATE },
    { "resample/rgb-u8", resample, SRC(RGB, U8), .resizes = true },
    { "resample/gray-f32", resample, SRC(GRAY, F32), .resizes = true },
    { "resample/rgba-u8", resample, SRC(RGBA, U8), .resizes = true },
    { "warp/affine-cubic-rgb-u8", affine, SRC(RGB, U8), .filter = CLIMG_FILTER_CUBIC },
    { "warp/affine-cubic-rgb-f32", affine, SRC(RGB, F32), .filter = CLIMG_FILTER_CUBIC },
    { "warp/batch-gray-u8", affine_batch, SRC(GRAY, U8) },
    { "warp/perspective-gray-f32", perspective, SRC(GRAY, F32) },
    { "warp/remap-rgb-u8", remap, SRC(RGB, U8) },
    { "flip/rgb-u8", flip, SRC(RGB, U8) },
    { "flip/transpose-gray-u8", transpose, SRC(GRAY, U8) },
    { 0 },
};

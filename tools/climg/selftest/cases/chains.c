#include "../probe.h"

#include <climg/kernel.h>

static climg_image *virtual_as(probe *p, const climg_image *sized_like, climg_layout layout)
{
    climg_desc desc = climg_image_desc(sized_like);
    desc.layout = layout;
    desc.type = CLIMG_U8;
    return climg_scope_virtual(p->scope, desc);
}

static climg_status thumbnail(probe *p)
{
    climg_image *gray = virtual_as(p, p->a, CLIMG_GRAY), *small = virtual_as(p, p->dst, CLIMG_GRAY);
    TRY(climg_convert_color(p->a, gray, NULL));
    TRY(climg_resize(gray, small, NULL));
    return climg_invert(small, p->dst);
}

static climg_status letterbox(probe *p)
{
    climg_image *rgb = virtual_as(p, p->a, CLIMG_RGB), *padded = virtual_as(p, p->dst, CLIMG_RGB);
    climg_desc inner = climg_image_desc(padded);
    inner.height /= 2;
    climg_image *small = climg_scope_virtual(p->scope, inner);
    TRY(climg_convert_color(p->a, rgb,
                            CLIMG_WITH(climg_color_params, .matrix = CLIMG_MATRIX_BT709)));
    TRY(climg_resize(rgb, small, NULL));
    TRY(climg_pad(small, padded, 0, inner.height / 2,
                  CLIMG_WITH(climg_border_params, .value = climg_all(114))));
    return climg_convert(padded, p->dst, 1.0 / 255, 0);
}

static climg_status crops(probe *p)
{
    const int width = p->desc.width, height = p->desc.height;
    const climg_rect rects[] = { { width / 3, height / 2, width - width / 3, height - height / 2 },
                                 { 0, 0, (width + 1) / 2, height } };
    climg_desc single = p->desc;
    single.count = 1;
    climg_image *slots = virtual_as(p, p->dst, CLIMG_RGB);
    TRY(climg_resize_rects(probe_noise(p, single, 1), slots, rects, p->desc.count, NULL));
    return climg_normalize(
        slots, p->dst,
        CLIMG_WITH(climg_normalize_params, .mean = climg_all(120), .std = climg_all(57)));
}

static climg_status own_function(probe *p)
{
    static const char source[] =
        "float4 tint(float4 v, const float *k) { return v * k[0] + v.yzxw; }";
    const float gain = 0.3F;
    climg_function *tint;
    TRY(climg_function_create(p->context, source, "tint", 1, NULL, &tint));
    const climg_status status = climg_apply_function(p->a, p->dst, tint, &gain, 1);
    climg_function_release(tint);
    return status;
}

const selftest_case chain_cases[] = {
    { "chains/gray-resize-invert", thumbnail, SRC(RGB, U8), DST(GRAY, U8), .resizes = true },
    { "chains/nv12-letterbox", letterbox, SRC(NV12, U8), DST(RGB_PLANAR, F16), .resizes = true },
    { "chains/crops-normalize", crops, SRC(RGB, U8), DST(RGB_PLANAR, F32), .resizes = true },
    { "functions/rgb-u8", own_function, SRC(RGB, U8), DST(RGB, F32) },
    { 0 },
};

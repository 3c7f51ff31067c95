#include "../probe.h"

static climg_status reorder(probe *p)
{
    const int order[] = { 1, 2, 0, CLIMG_CHANNEL_WHITE };
    return climg_reorder_channels(p->a, p->dst, order, 4);
}

static climg_status move_a_channel(probe *p)
{
    climg_desc desc = p->desc;
    desc.layout = CLIMG_GRAY;
    climg_image *channel = climg_scope_virtual(p->scope, desc);
    const climg_status status = climg_extract_channel(p->a, channel, 2);
    return status ? status : climg_insert_channel(channel, p->dst, 1);
}

static climg_status color_matrix(probe *p)
{
    const double matrix[] = { 0.9, 0.3, -0.2, 0.01, -0.1, 1.3, 0.05, 0, 0.27, -0.53, 1.1, -0.3 };
    return climg_color_matrix(p->a, p->dst, matrix);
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

const selftest_case channel_cases[] = {
    { "channels/reorder-f16", reorder, SRC(RGB_PLANAR, F16), DST(BGRA, F16) },
    { "channels/extract-insert-rgb-u8", move_a_channel, SRC(RGB, U8) },
    { "channels/matrix-bgra-f32", color_matrix, SRC(BGRA, F32) },
    { "demosaic/rgb-u8", demosaic, SRC(GRAY, U8), DST(RGB, U8) },
    { "demosaic/rgba-f32", demosaic, SRC(GRAY, F32), DST(RGBA, F32) },
    { 0 },
};

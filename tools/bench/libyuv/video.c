/* libyuv names a pixel as a little-endian word: its RAW is rgb, and its ARGB is bgra. */
#include "libyuv/peer.h"

static int nv12_to_rgb(const libyuv_call *c)
{
    return NV12ToRAW(TWO_PLANES(c->src), PLANE(c->dst, 0), SIZE_OF(c->dst));
}

static int nv21_to_rgb(const libyuv_call *c)
{
    return NV21ToRAW(TWO_PLANES(c->src), PLANE(c->dst, 0), SIZE_OF(c->dst));
}

static int i420_to_rgb(const libyuv_call *c)
{
    return I420ToRAW(THREE_PLANES(c->src), PLANE(c->dst, 0), SIZE_OF(c->dst));
}

static int i422_to_rgb(const libyuv_call *c)
{
    return I422ToRAW(THREE_PLANES(c->src), PLANE(c->dst, 0), SIZE_OF(c->dst));
}

static int i444_to_rgb(const libyuv_call *c)
{
    return I444ToRAW(THREE_PLANES(c->src), PLANE(c->dst, 0), SIZE_OF(c->dst));
}

static int nv12_to_bgra(const libyuv_call *c)
{
    return NV12ToARGB(TWO_PLANES(c->src), PLANE(c->dst, 0), SIZE_OF(c->dst));
}

static int nv21_to_bgra(const libyuv_call *c)
{
    return NV21ToARGB(TWO_PLANES(c->src), PLANE(c->dst, 0), SIZE_OF(c->dst));
}

static int i420_to_bgra(const libyuv_call *c)
{
    return I420ToARGB(THREE_PLANES(c->src), PLANE(c->dst, 0), SIZE_OF(c->dst));
}

static int rgb_to_i420(const libyuv_call *c)
{
    return RAWToI420(PLANE(c->src, 0), THREE_PLANES(c->dst), SIZE_OF(c->dst));
}

static int p010_to_bgra(const libyuv_call *c)
{
    return P010ToARGBMatrix(WIDE_PLANE(c->src, 0), WIDE_PLANE(c->src, 1), PLANE(c->dst, 0),
                            &kYuvI601Constants, SIZE_OF(c->dst));
}

/* With U and V exchanged it writes rgb. Each stripe repeats the chroma at its own edges. */
static int i420_to_rgb_linear(const libyuv_call *c)
{
    return I420ToRGB24MatrixFilter(PLANE(c->src, 0), PLANE(c->src, 2), PLANE(c->src, 1),
                                   PLANE(c->dst, 0), &kYvuI601Constants, SIZE_OF(c->dst),
                                   kFilterBilinear);
}

typedef int (*woven_decoder)(const uint8_t *, int, uint8_t *, int, int, int);

/* Woven chroma decodes only to four channels, so a few rows at a time go by way of the cache. */
static int by_way_of_bgra(const libyuv_call *c, woven_decoder decode)
{
    const int width = c->dst.desc.width;
    int status = 0;
    for (int y = 0; y < c->dst.desc.height; y += SPARE_ROWS) {
        const int rows = c->dst.desc.height - y < SPARE_ROWS ? c->dst.desc.height - y : SPARE_ROWS;
        status |= decode(c->src.planes[0] + (ptrdiff_t)y * c->src.steps[0], c->src.steps[0],
                         c->spare, 4 * width, width, rows);
        status |= ARGBToRAW(c->spare, 4 * width, c->dst.planes[0] + (ptrdiff_t)y * c->dst.steps[0],
                            c->dst.steps[0], width, rows);
    }
    return status;
}

static int yuyv_to_rgb(const libyuv_call *c)
{
    return by_way_of_bgra(c, YUY2ToARGB);
}

static int uyvy_to_rgb(const libyuv_call *c)
{
    return by_way_of_bgra(c, UYVYToARGB);
}

const libyuv_way video_libyuv[] = {
    { "nv12-to-rgb", nv12_to_rgb },
    { "nv21-to-rgb", nv21_to_rgb },
    { "i420-to-rgb", i420_to_rgb },
    { "i422-to-rgb", i422_to_rgb },
    { "i444-to-rgb", i444_to_rgb },
    { "nv12-to-bgra", nv12_to_bgra },
    { "i420-to-bgra", i420_to_bgra },
    { "nv21-to-bgra", nv21_to_bgra },
    { "rgb-to-i420", rgb_to_i420 },
    { "p010-to-bgra", p010_to_bgra },
    { "yuyv-to-rgb", yuyv_to_rgb },
    { "uyvy-to-rgb", uyvy_to_rgb },
    { "i420-to-rgb-linear", i420_to_rgb_linear },
    { 0 },
};

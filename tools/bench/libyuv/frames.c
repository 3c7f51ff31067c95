/* Each stripe is scaled as a frame of its own. */
#include "libyuv/peer.h"

static int resize_nv12(const libyuv_call *c)
{
    return NV12Scale(TWO_PLANES(c->src), SIZE_OF(c->src), TWO_PLANES(c->dst), SIZE_OF(c->dst),
                     kFilterBilinear);
}

static int resize_i420(const libyuv_call *c)
{
    return I420Scale(THREE_PLANES(c->src), SIZE_OF(c->src), THREE_PLANES(c->dst), SIZE_OF(c->dst),
                     kFilterBilinear);
}

static int flip_nv12(const libyuv_call *c)
{
    return NV12Mirror(TWO_PLANES(c->src), TWO_PLANES(c->dst), SIZE_OF(c->dst));
}

const libyuv_way frames_libyuv[] = {
    { "resize-nv12", resize_nv12 },
    { "resize-i420", resize_i420 },
    { "flip-nv12", flip_nv12 },
    { 0 },
};

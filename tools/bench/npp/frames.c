/* NPP resizes no pairs of channels, so NV12 is taken apart for that. To move them, a pair counts as
   one 16-bit sample. */
#include "npp/peer.h"

#include <math.h>

static npp_image plane_of(npp_image frame, int index)
{
    const int shift = index > 0;
    const NppiSize size = { frame.size.width >> shift, frame.size.height >> shift };
    return (npp_image){ .data = frame.planes[index],
                        .step = frame.steps[index],
                        .size = size,
                        .rect = { 0, 0, size.width, size.height },
                        .channels = 1,
                        .type = CLIMG_U8 };
}

static npp_image planar_like(const npp_call *call, int operand)
{
    climg_desc desc = call->job->operands[operand].desc;
    desc.layout = CLIMG_I420;
    return npp_temporary(call, operand, desc);
}

static NppStatus resize_planes(const npp_call *call, npp_image src, npp_image dst)
{
    for (int p = 0; p < 3; p++)
        NPP_STEP(npp_resize(call, plane_of(src, p), plane_of(dst, p)));
    return NPP_SUCCESS;
}

static NppStatus resize_i420(const npp_call *call)
{
    return resize_planes(call, call->image[0], call->image[1]);
}

static NppStatus resize_nv12(const npp_call *call)
{
    const npp_image src = call->image[0], dst = call->image[1];
    npp_image large = planar_like(call, 0), small = planar_like(call, 1);
    NPP_STEP(nppiYCbCr420_8u_P2P3R_Ctx(PIXELS(src), PIXELS(plane_of(src, 1)),
                                       PLANES(Npp8u *, large), large.steps, src.size,
                                       call->stream));
    NPP_STEP(resize_planes(call, large, small));
    return nppiYCbCr420_8u_P3P2R_Ctx(PLANES(const Npp8u *, small), small.steps, PIXELS(dst),
                                     PIXELS(plane_of(dst, 1)), dst.size, call->stream);
}

/* Of chroma's window, where the row's is 15. */
enum { TAPS = 9 };

static const Npp32f *chroma_grid(const npp_call *call)
{
    static Npp32f grid[TAPS * TAPS], total;
    if (total == 0) {
        const double sigma = call->job->args.sigma / 2;
        for (int i = 0; i < TAPS * TAPS; i++) {
            const int x = i % TAPS - TAPS / 2, y = i / TAPS - TAPS / 2;
            total += grid[i] = (Npp32f)exp(-(x * x + y * y) / (2 * sigma * sigma));
        }
        for (int i = 0; i < TAPS * TAPS; i++)
            grid[i] /= total;
    }
    return npp_table(call, 1, grid, sizeof grid);
}

/* Two channels have only the filter with a full grid of weights. */
static NppStatus gaussian_nv12(const npp_call *call)
{
    const NppiPoint corner = { 0, 0 }, centre = { TAPS / 2, TAPS / 2 };
    const npp_image src = call->image[0], dst = call->image[1];
    const npp_image from = plane_of(src, 1), to = plane_of(dst, 1);
    const int side = call->job->args.width;
    const Npp32f *line = npp_table(call, 0, call->job->args.across, (size_t)side * sizeof *line);
    NPP_STEP(nppiFilterGaussAdvancedBorder_8u_C1R_Ctx(PIXELS(src), src.size, corner, PIXELS(dst),
                                                      dst.size, side, line, NPP_BORDER_REPLICATE,
                                                      call->stream));
    return nppiFilterBorder32f_8u_C2R_Ctx(PIXELS(from), from.size, corner, PIXELS(to), to.size,
                                          chroma_grid(call), (NppiSize){ TAPS, TAPS }, centre,
                                          NPP_BORDER_REPLICATE, call->stream);
}

static NppStatus flip_nv12(const npp_call *call)
{
    const npp_image src = call->image[0], dst = call->image[1];
    const npp_image from = plane_of(src, 1), to = plane_of(dst, 1);
    NPP_STEP(
        nppiMirror_8u_C1R_Ctx(PIXELS(src), PIXELS(dst), src.size, NPP_VERTICAL_AXIS, call->stream));
    return nppiMirror_16u_C1R_Ctx(PIXELS(from), PIXELS(to), from.size, NPP_VERTICAL_AXIS,
                                  call->stream);
}

static NppStatus transpose_nv12(const npp_call *call)
{
    const npp_image src = call->image[0], dst = call->image[1];
    const npp_image from = plane_of(src, 1), to = plane_of(dst, 1);
    NPP_STEP(nppiTranspose_8u_C1R_Ctx(PIXELS(src), PIXELS(dst), src.size, call->stream));
    return nppiTranspose_16u_C1R_Ctx(PIXELS(from), PIXELS(to), from.size, call->stream);
}

const npp_way frames_npp[] = {
    { "resize-nv12", resize_nv12, FOR_U8 },       { "resize-i420", resize_i420, FOR_U8 },
    { "gaussian-nv12", gaussian_nv12, FOR_U8 },   { "flip-nv12", flip_nv12, FOR_U8 },
    { "transpose-nv12", transpose_nv12, FOR_U8 }, { 0 },
};

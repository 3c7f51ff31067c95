/* From a P010 frame to the detector's tensor. */
#include "npp/peer.h"
#include "rows/annotate.h"

enum { PLANES_SLOT = MAX_OPERANDS - 2, FLOATS_SLOT };

/* BT.709 limited to white at 65535. */
#define LUMA_GAIN 1.168932F
static const Npp32f twist[3][4] = { { LUMA_GAIN, 0, 1.799744F, -63761.96F },
                                    { LUMA_GAIN, -0.214081F, -0.534991F, 19757.65F },
                                    { LUMA_GAIN, 2.120653F, 0, -74277.50F } };

/* The same for a twist from NV12, which adds its last column to Y, U and V beforehand. */
static const Npp32f frame_twist[3][4] = { { LUMA_GAIN, 0, 1.799744F, -4096 },
                                          { LUMA_GAIN, -0.214081F, -0.534991F, -32768 },
                                          { LUMA_GAIN, 2.120653F, 0, -32768 } };

/* The picture's place in three planes, whose bars only the first call paints. */
static NppStatus open_letterbox(const npp_call *call, npp_image *inner)
{
    *inner =
        npp_temporary(call, PLANES_SLOT,
                      (climg_desc){ TENSOR_SIDE, TENSOR_SIDE, CLIMG_RGB_PLANAR, CLIMG_U16, 1 });
    if (call->frame == 0)
        NPP_STEP(nppiSet_16u_C1R_Ctx(257 * LETTERBOX_GRAY, PIXELS(*inner),
                                     (NppiSize){ TENSOR_SIDE, 3 * TENSOR_SIDE }, call->stream));
    for (int p = 0; p < 3; p++)
        inner->planes[p] = (char *)inner->planes[p] + (ptrdiff_t)PICTURE_TOP * inner->step;
    inner->size.height = inner->rect.height = PICTURE_HEIGHT;
    return NPP_SUCCESS;
}

/* The three planes are one tall gray image, which starts at `data`. */
static NppStatus finish_tensor(const npp_call *call, npp_image inner)
{
    const npp_image floats = npp_temporary(
        call, FLOATS_SLOT, (climg_desc){ TENSOR_SIDE, 3 * TENSOR_SIDE, CLIMG_GRAY, CLIMG_F32, 1 });
    NPP_STEP(nppiConvert_16u32f_C1R_Ctx(PIXELS(inner), PIXELS(floats), floats.size, call->stream));
    NPP_STEP(nppiMulC_32f_C1IR_Ctx(1.0F / 65535, PIXELS(floats), floats.size, call->stream));
    return nppiConvert_32f16f_C1R_Ctx(PIXELS(floats), PIXELS(call->image[TENSOR]), floats.size,
                                      NPP_RND_NEAR, call->stream);
}

NppStatus npp_p010_to_tensor(const npp_call *call)
{
    npp_image frame = call->image[FRAME], inner;
    const npp_image rgb = npp_between(call, RGB), small = npp_between(call, RESIZED);
    NPP_STEP(open_letterbox(call, &inner));
    NPP_STEP(nppiNV12ToRGB_16u_ColorTwist32f_P2C3R_Ctx(PLANES(const Npp16u *, frame), frame.steps,
                                                       PIXELS(rgb), rgb.size, frame_twist,
                                                       call->stream));
    NPP_STEP(nppiResize_16u_C3R_Ctx(PIXELS(rgb), rgb.size, rgb.rect, PIXELS(small), small.size,
                                    small.rect, NPPI_INTER_LINEAR, call->stream));
    NPP_STEP(nppiCopy_16u_C3P3R_Ctx(PIXELS(small), PLANES(Npp16u *, inner), inner.step, small.size,
                                    call->stream));
    return finish_tensor(call, inner);
}

/* At an even whole ratio NPP's linear filter takes single pixels, each the first of its block. So
   the nearest filter can pick Y, U and V apart, and only the small picture is decoded. */
NppStatus npp_p010_to_tensor_resizing_first(const npp_call *call)
{
    const npp_image frame = call->image[FRAME];
    npp_image inner;
    NPP_STEP(open_letterbox(call, &inner));
    for (int c = 0; c < 3; c++) {
        const int plane = c > 0;
        const NppiSize size = { frame.size.width, frame.size.height >> plane };
        NPP_STEP(nppiResize_16u_C1R_Ctx(
            (const Npp16u *)frame.planes[plane] + (c == 2), frame.steps[plane], size,
            (NppiRect){ 0, 0, size.width, size.height }, inner.planes[c], inner.step, inner.size,
            inner.rect, NPPI_INTER_NN, call->stream));
    }
    NPP_STEP(nppiColorTwist32f_16u_IP3R_Ctx(PLANES(Npp16u *, inner), inner.step, inner.size, twist,
                                            call->stream));
    return finish_tensor(call, inner);
}

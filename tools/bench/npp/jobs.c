#include "npp/peer.h"

/* The job's operands, and then slots of NPP's own. */
enum { FRAME, TENSOR, RGB, RESIZED, PADDED };
enum { PLANES_SLOT = MAX_OPERANDS - 5, FLOATS, SOURCES, TARGETS, RECTS };

/* The picture is resized straight into the letterbox, whose bars only the first call paints. */
static NppStatus letterbox(const npp_call *call, npp_image padded)
{
    static const Npp8u bars[3] = { LETTERBOX_GRAY, LETTERBOX_GRAY, LETTERBOX_GRAY };
    if (call->frame == 0)
        NPP_STEP(nppiSet_8u_C3R_Ctx(bars, PIXELS(padded), padded.size, call->stream));
    npp_image inner = padded;
    inner.data = (Npp8u *)padded.data + (ptrdiff_t)PICTURE_TOP * padded.step;
    inner.size.height = inner.rect.height = PICTURE_HEIGHT;
    const npp_image rgb = npp_between(call, RGB);
    NPP_STEP(npp_decode_nv12(call, call->image[FRAME], rgb));
    return npp_resize(call, rgb, inner);
}

/* The three planes are then one tall gray image. */
NppStatus npp_nv12_to_tensor(const npp_call *call)
{
    const npp_image padded = npp_between(call, PADDED);
    const npp_image planes = npp_temporary(
        call, PLANES_SLOT, (climg_desc){ TENSOR_SIDE, TENSOR_SIDE, CLIMG_RGB_PLANAR, CLIMG_U8, 1 });
    const npp_image floats = npp_temporary(
        call, FLOATS, (climg_desc){ TENSOR_SIDE, 3 * TENSOR_SIDE, CLIMG_GRAY, CLIMG_F32, 1 });
    NPP_STEP(letterbox(call, padded));
    NPP_STEP(nppiCopy_8u_C3P3R_Ctx(PIXELS(padded), PLANES(Npp8u *, planes), planes.step,
                                   padded.size, call->stream));
    NPP_STEP(
        nppiScale_8u32f_C1R_Ctx(PIXELS(planes), PIXELS(floats), floats.size, 0, 1, call->stream));
    return nppiConvert_32f16f_C1R_Ctx(PIXELS(floats), PIXELS(call->image[TENSOR]), floats.size,
                                      NPP_RND_NEAR, call->stream);
}

/* The batch call reads its lists from device memory. Only the rectangles change between frames. */
static NppStatus resize_crops(const npp_call *call, npp_image rgb, npp_image crops)
{
    NppiImageDescriptor sources[CROP_COUNT];
    NppiImageDescriptor targets[CROP_COUNT];
    NppiResizeBatchROI_Advanced rects[CROP_COUNT];
    for (int i = 0; i < CROP_COUNT; i++) {
        const climg_rect rect = crop_rect(call->job, call->frame, i);
        rects[i] = (NppiResizeBatchROI_Advanced){ { rect.x, rect.y, rect.width, rect.height },
                                                  crops.rect };
        sources[i] = (NppiImageDescriptor){ rgb.data, rgb.step, rgb.size };
        targets[i] = (NppiImageDescriptor){ (Npp8u *)crops.data + (size_t)i * crops.item_step,
                                            crops.step, crops.size };
    }
    void *device_rects = npp_scratch(call, RECTS, sizeof rects);
    NPP_STEP(npp_send(call, device_rects, rects, sizeof rects));
    return nppiResizeBatch_8u_C3R_Advanced_Ctx(
        CROP_WIDTH, CROP_HEIGHT, npp_table(call, SOURCES, sources, sizeof sources),
        npp_table(call, TARGETS, targets, sizeof targets), device_rects, CROP_COUNT,
        NPPI_INTER_LINEAR, call->stream);
}

static NppStatus crops_with(const npp_call *call, npp_normalizer normalize)
{
    const npp_image rgb = npp_between(call, RGB);
    const npp_image crops = npp_between(call, RESIZED);
    NPP_STEP(npp_decode_nv12(call, call->image[FRAME], rgb));
    NPP_STEP(resize_crops(call, rgb, crops));
    return normalize(call, crops, call->image[TENSOR], CROP_COUNT);
}

static NppStatus crops_split_first(const npp_call *call)
{
    return crops_with(call, npp_split_then_scale);
}

static NppStatus crops_split_last(const npp_call *call)
{
    return crops_with(call, npp_scale_then_split);
}

const npp_way jobs_npp[] = {
    { "frame-to-tensor", npp_nv12_to_tensor, FOR_U8 },
    { "p010-to-tensor", npp_p010_to_tensor, FOR_U16 },
    { "p010-to-tensor", npp_p010_to_tensor_resizing_first, FOR_U16 },
    { "crops", crops_split_first, FOR_U8 },
    { "crops", crops_split_last, FOR_U8 },
    { 0 },
};

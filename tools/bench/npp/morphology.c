#include "npp/filter.h"

static NppStatus under_mask(const npp_call *call, climg_morph_op op, npp_image src, npp_image dst)
{
    const Npp8u *mask = npp_table(call, 0, call->job->args.table, call->job->args.table_bytes);
    if (op == CLIMG_MORPH_ERODE)
        return BY_FORMAT(src, nppiErodeBorder, R, FROM_TO(src, dst), mask, square(call),
                         centre_of(square(call)), NPP_BORDER_REPLICATE);
    return BY_FORMAT(src, nppiDilateBorder, R, FROM_TO(src, dst), mask, square(call),
                     centre_of(square(call)), NPP_BORDER_REPLICATE);
}

static NppStatus one_pass(const npp_call *call)
{
    return under_mask(call, call->job->args.morph, call->image[0], call->image[1]);
}

static NppStatus open_in_turn(const npp_call *call)
{
    const npp_image eroded = npp_temporary(call, 1, job_desc(call->job));
    NPP_STEP(under_mask(call, CLIMG_MORPH_ERODE, call->image[0], eroded));
    return under_mask(call, CLIMG_MORPH_DILATE, eroded, call->image[1]);
}

static NppStatus open_at_once(const npp_call *call)
{
    const npp_image src = call->image[0], dst = call->image[1];
    const Npp8u *mask = npp_table(call, 0, call->job->args.table, call->job->args.table_bytes);
    int bytes = 0;
    /* The size for four channels is enough for any. */
    NPP_STEP(nppiMorphGetBufferSize_8u_C4R(dst.size, &bytes));
    return BY_CHANNELS(src, nppiMorphOpenBorder_8u, R, FROM_TO(src, dst), mask, square(call),
                       centre_of(square(call)), npp_scratch(call, 1, (size_t)bytes),
                       NPP_BORDER_REPLICATE);
}

static NppStatus distance(const npp_call *call)
{
    const npp_image src = call->image[0], dst = call->image[1];
    size_t bytes = 0;
    NPP_STEP(nppiDistanceTransformPBAGetBufferSize(dst.size, &bytes));
    return nppiDistanceTransformPBA_8u32f_C1R_Ctx(PIXELS(src), 0, 0, NULL, 0, NULL, 0, NULL, 0,
                                                  PIXELS(dst), dst.size,
                                                  npp_scratch(call, 0, bytes), call->stream);
}

const npp_way morphology_npp[] = {
    { "morphology", one_pass, FOR_U8 | FOR_F32 },
    { "open", open_in_turn, FOR_U8 | FOR_F32 },
    { "open", open_at_once, FOR_U8 },
    { "distance", distance, FOR_U8 },
    { 0 },
};

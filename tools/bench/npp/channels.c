#include "npp/peer.h"
static NppStatus reorder(const npp_call *call)
{
    const npp_image src = call->image[0], dst = call->image[1];
    if (src.type == CLIMG_U8)
        return BY_COLOR(src, nppiSwapChannels_8u, R, PIXELS(src), PIXELS(dst), src.size,
                        call->job->args.order);
    return BY_COLOR(src, nppiSwapChannels_32f, R, PIXELS(src), PIXELS(dst), src.size,
                    call->job->args.order);
}

/* NPP chooses a channel by where the pointer starts. */
static npp_image from_chosen_channel(const npp_call *call, npp_image image)
{
    image.data = (char *)image.data + (size_t)call->job->args.channel * climg_type_size(image.type);
    return image;
}

static NppStatus extract(const npp_call *call)
{
    const npp_image src = from_chosen_channel(call, call->image[0]), dst = call->image[1];
    if (src.type == CLIMG_U8)
        return BY_COLOR(src, nppiCopy_8u, C1R, PIXELS(src), PIXELS(dst), src.size);
    return BY_COLOR(src, nppiCopy_32f, C1R, PIXELS(src), PIXELS(dst), src.size);
}

static NppStatus insert(const npp_call *call)
{
    const npp_image src = call->image[0], dst = from_chosen_channel(call, call->image[1]);
    if (dst.type == CLIMG_U8)
        return (dst.channels == 3 ? nppiCopy_8u_C1C3R_Ctx : nppiCopy_8u_C1C4R_Ctx)(
            PIXELS(src), PIXELS(dst), src.size, call->stream);
    return (dst.channels == 3 ? nppiCopy_32f_C1C3R_Ctx : nppiCopy_32f_C1C4R_Ctx)(
        PIXELS(src), PIXELS(dst), src.size, call->stream);
}

static NppStatus twist(const npp_call *call)
{
    const npp_image src = call->image[0], dst = call->image[1];
    Npp32f rows[3][4];
    for (int i = 0; i < 12; i++)
        rows[i / 4][i % 4] = (Npp32f)call->job->args.matrix[i];
    const Npp32f(*matrix)[4] = (const Npp32f(*)[4])rows;
    if (src.type == CLIMG_U8)
        return BY_COLOR(src, nppiColorTwist32f_8u, R, PIXELS(src), PIXELS(dst), src.size, matrix);
    return BY_COLOR(src, nppiColorTwist_32f, R, PIXELS(src), PIXELS(dst), src.size, matrix);
}

static NppStatus demosaic(const npp_call *call)
{
    const npp_image src = call->image[0], dst = call->image[1];
    if (src.type == CLIMG_U8)
        return nppiCFAToRGB_8u_C1C3R_Ctx(PIXELS(src), src.size, src.rect, PIXELS(dst),
                                         NPPI_BAYER_RGGB, NPPI_INTER_UNDEFINED, call->stream);
    return nppiCFAToRGB_16u_C1C3R_Ctx(PIXELS(src), src.size, src.rect, PIXELS(dst), NPPI_BAYER_RGGB,
                                      NPPI_INTER_UNDEFINED, call->stream);
}

const npp_way channels_npp[] = {
    { "reorder", reorder, FOR_U8 | FOR_F32 },   { "extract", extract, FOR_U8 | FOR_F32 },
    { "insert", insert, FOR_U8 | FOR_F32 },     { "color-matrix", twist, FOR_U8 | FOR_F32 },
    { "demosaic", demosaic, FOR_U8 | FOR_U16 }, { 0 },
};

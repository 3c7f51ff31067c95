#include "catalog/ops/lens.h"
#include "npp/lens.h"

#include <stdlib.h>

enum { WORK, ADVANCED_WORK };

NppStatus npp_undistort(const npp_call *call, int slot, const double *lens, npp_image src,
                        npp_image dst)
{
    const size_t plane = (size_t)dst.size.width * (size_t)dst.size.height;
    const int step = dst.size.width * (int)sizeof(float);
    float *built = call->frame == 0 ? zeroed(2 * plane * sizeof *built) : NULL;
    if (built)
        lens_maps(lens, dst.size.width, dst.size.height, built);
    const Npp32f *maps = npp_table(call, slot, built, 2 * plane * sizeof *built);
    free(built);
    if (!maps)
        return NPP_NULL_POINTER_ERROR;
    return BY_FORMAT(src, nppiRemap, R, src.data, src.size, src.step, src.rect, maps, step,
                     maps + plane, step, PIXELS(dst), dst.size, NPPI_INTER_LINEAR);
}

static NppStatus undistort(const npp_call *call)
{
    return npp_undistort(call, WORK, call->job->args.matrix, call->image[0], call->image[1]);
}

/* The header does not say whose size this takes. The source's is the largest. */
static NppStatus find_work(const npp_call *call, Npp8u **work)
{
    const npp_image src = call->image[0];
    size_t bytes = 0;
    NPP_STEP((src.type == CLIMG_U8 ? nppiValidNormLevelGetBufferHostSize_8u32f_C1R_Ctx
                                   : nppiValidNormLevelGetBufferHostSize_32f_C1R_Ctx)(
        src.size, &bytes, call->stream));
    *work = npp_scratch(call, WORK, bytes);
    return NPP_SUCCESS;
}

#define MATCH_OPERANDS(image)                                                                      \
    PIXELS((image)[0]), (image)[0].size, PIXELS((image)[1]), (image)[1].size, PIXELS((image)[2])

static NppStatus match(const npp_call *call)
{
    Npp8u *work = NULL;
    NPP_STEP(find_work(call, &work));
    if (call->image[0].type == CLIMG_U8)
        return nppiCrossCorrValid_NormLevel_8u32f_C1R_Ctx(MATCH_OPERANDS(call->image), work,
                                                          call->stream);
    return nppiCrossCorrValid_NormLevel_32f_C1R_Ctx(MATCH_OPERANDS(call->image), work,
                                                    call->stream);
}

/* NPP's form for large templates. */
static NppStatus match_advanced(const npp_call *call)
{
    const npp_image *image = call->image;
    Npp8u *work = NULL;
    size_t bytes = 0;
    NPP_STEP(find_work(call, &work));
    NPP_STEP(nppiCrossCorrValid_NormLevel_GetAdvancedScratchBufferSize(image[0].size, image[1].size,
                                                                       sizeof(Npp32f), 1, &bytes));
    Npp8u *more = npp_scratch(call, ADVANCED_WORK, bytes);
    if (image[0].type == CLIMG_U8)
        return nppiCrossCorrValid_NormLevelAdvanced_8u32f_C1R_Ctx(MATCH_OPERANDS(image), work, more,
                                                                  call->stream);
    return nppiCrossCorrValid_NormLevelAdvanced_32f_C1R_Ctx(MATCH_OPERANDS(image), work, more,
                                                            call->stream);
}

const npp_way match_npp[] = {
    { "match", match, FOR_U8 | FOR_F32 },
    { "match", match_advanced, FOR_U8 | FOR_F32 },
    { "undistort", undistort, FOR_U8 | FOR_F32 },
    { 0 },
};

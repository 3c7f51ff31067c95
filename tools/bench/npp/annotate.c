#include "rows/annotate.h"

#include "npp/draw.h"

enum { TAPS_SLOT = MAX_OPERANDS + 4, MOST_TAPS = 2 * BLUR_RADIUS + 1 };

/* For luma, for chroma down, and for chroma across, where every other tap is 0 since U and V take
   turns. */
typedef struct blur_kernels {
    float luma[MOST_TAPS], down[MOST_TAPS], across[MOST_TAPS];
} blur_kernels;

static const blur_kernels *device_kernels(const npp_call *call)
{
    blur_kernels host = { 0 };
    if (call->frame == 0) {
        blur_taps(0, host.luma);
        const int radius = blur_taps(1, host.down);
        for (ptrdiff_t i = 0; i <= (ptrdiff_t)2 * radius; i++)
            host.across[2 * i] = host.down[i];
    }
    return npp_table(call, TAPS_SLOT, &host, sizeof host);
}

/* Along the rows into the spare frame, and from there down the columns back into the frame. */
static NppStatus blur_face(const npp_call *call, climg_rect face, int plane)
{
    const blur_kernels *kernels = device_kernels(call);
    if (!kernels)
        return NPP_MEMORY_ALLOCATION_ERR;
    const float *across = plane ? kernels->across : kernels->luma;
    const float *down = plane ? kernels->down : kernels->luma;
    const int radius = BLUR_RADIUS >> plane;
    const climg_rect tall = { face.x, face.y - BLUR_RADIUS, face.width,
                              face.height + 2 * BLUR_RADIUS };
    const npp_image rows = npp_plane_part(call->image[FRAME], plane, tall);
    const npp_image spare_rows = npp_plane_part(call->image[BLURRED], plane, tall);
    const npp_image spare = npp_plane_part(call->image[BLURRED], plane, face);
    const npp_image result = npp_plane_part(call->image[FRAME], plane, face);
    if (result.type == CLIMG_U8) {
        NPP_STEP(nppiFilterRow32f_8u_C1R_Ctx(PIXELS(rows), PIXELS(spare_rows), rows.size, across,
                                             MOST_TAPS, BLUR_RADIUS, call->stream));
        return nppiFilterColumn32f_8u_C1R_Ctx(PIXELS(spare), PIXELS(result), result.size, down,
                                              2 * radius + 1, radius, call->stream);
    }
    NPP_STEP(nppiFilterRow32f_16u_C1R_Ctx(PIXELS(rows), PIXELS(spare_rows), rows.size, across,
                                          MOST_TAPS, BLUR_RADIUS, call->stream));
    return nppiFilterColumn32f_16u_C1R_Ctx(PIXELS(spare), PIXELS(result), result.size, down,
                                           2 * radius + 1, radius, call->stream);
}

/* NPP resizes no pairs. At a whole ratio its linear filter takes single samples, so the nearest
   filter on a pair as one wide pixel gives the same. */
static NppStatus shrink(const npp_call *call, npp_image frame, npp_image small)
{
    const NppiSize from = { frame.size.width / 2, frame.size.height / 2 };
    const NppiSize to = { small.size.width / 2, small.size.height / 2 };
#define LUMA(image) PIXELS(image), (image).size, (image).rect
#define PAIRS(image, size)                                                                         \
    (image).planes[1], (image).steps[1], size, (NppiRect)                                          \
    {                                                                                              \
        0, 0, (size).width, (size).height                                                          \
    }
    if (frame.type == CLIMG_U8) {
        NPP_STEP(nppiResize_8u_C1R_Ctx(LUMA(frame), LUMA(small), NPPI_INTER_LINEAR, call->stream));
        return nppiResize_16u_C1R_Ctx(PAIRS(frame, from), PAIRS(small, to), NPPI_INTER_NN,
                                      call->stream);
    }
    NPP_STEP(nppiResize_16u_C1R_Ctx(LUMA(frame), LUMA(small), NPPI_INTER_LINEAR, call->stream));
    return nppiResize_8u_C4R_Ctx(PAIRS(frame, from), PAIRS(small, to), NPPI_INTER_NN, call->stream);
}

static NppStatus annotate(const npp_call *call)
{
    const npp_image frame = call->image[FRAME], preview = call->image[PREVIEW];
    NPP_STEP(frame.type == CLIMG_U8 ? npp_nv12_to_tensor(call) : npp_p010_to_tensor(call));
    for (int i = 0; i < 2 * FACE_COUNT; i++)
        NPP_STEP(blur_face(call, face_rect(call->frame, i / 2), i % 2));
    for (int i = 0; i < BOX_COUNT; i++) {
        const climg_drawn_box box = found_box(call->job, call->frame, i);
        NPP_STEP(npp_draw_box(call, frame, &box));
    }
    NPP_STEP(npp_overlay(call, LOGO, frame, LOGO_X, LOGO_Y));
    if (frame.type == CLIMG_U8)
        return shrink(call, frame, preview);

    /* Both planes are then one tall gray image. */
    const npp_image small = npp_between(call, SMALL);
    NPP_STEP(shrink(call, frame, small));
    return nppiScale_16u8u_C1R_Ctx(PIXELS(small), PIXELS(preview),
                                   (NppiSize){ PREVIEW_WIDTH, PREVIEW_HEIGHT * 3 / 2 },
                                   NPP_ALG_HINT_FAST, call->stream);
}

const npp_way annotate_npp[] = {
    { "annotate", annotate, FOR_U8 },
    { "annotate-p010", annotate, FOR_U16 },
    { 0 },
};

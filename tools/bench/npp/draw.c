#include "npp/draw.h"

#include "failure.h"
#include "rows/annotate.h"

#include <stdlib.h>

npp_image npp_plane_part(npp_image frame, int plane, climg_rect rect)
{
    npp_image part = { .step = frame.steps[plane],
                       .size = { rect.width, rect.height >> plane },
                       .rect = { 0, 0, rect.width, rect.height >> plane },
                       .channels = 1,
                       .type = frame.type };
    part.data = (char *)frame.planes[plane] + (ptrdiff_t)(rect.y >> plane) * part.step +
                (ptrdiff_t)rect.x * (ptrdiff_t)climg_type_size(frame.type);
    return part;
}

static NppStatus fill_side(const npp_call *call, npp_image dst, climg_rect side, const double *v)
{
    const Npp8u bytes[3] = { (Npp8u)(int)v[0], (Npp8u)(int)v[1], (Npp8u)(int)v[2] };
    if (!dst.planes[1]) {
        Npp8u *corner = (Npp8u *)dst.data + (ptrdiff_t)side.y * dst.step + (ptrdiff_t)side.x * 3;
        return nppiSet_8u_C3R_Ctx(bytes, corner, dst.step, (NppiSize){ side.width, side.height },
                                  call->stream);
    }
    const npp_image luma = npp_plane_part(dst, 0, side), chroma = npp_plane_part(dst, 1, side);
    const NppiSize pairs = { side.width / 2, side.height / 2 };
    if (dst.type == CLIMG_U8) {
        NPP_STEP(nppiSet_8u_C1R_Ctx(bytes[0], PIXELS(luma), luma.size, call->stream));
        return nppiSet_8u_C2R_Ctx(bytes + 1, PIXELS(chroma), pairs, call->stream);
    }
    const Npp16u words[3] = { (Npp16u)v[0], (Npp16u)v[1], (Npp16u)v[2] };
    NPP_STEP(nppiSet_16u_C1R_Ctx(words[0], PIXELS(luma), luma.size, call->stream));
    return nppiSet_16u_C2R_Ctx(words + 1, PIXELS(chroma), pairs, call->stream);
}

/* NPP draws no rectangles, and its batch calls keep no order among items that overlap. */
NppStatus npp_draw_box(const npp_call *call, npp_image dst, const climg_drawn_box *box)
{
    for (int i = 0; i < 4; i++) {
        const climg_rect side = climg_rect_clip(box_side(box, i), dst.size.width, dst.size.height);
        if (side.width > 0)
            NPP_STEP(fill_side(call, dst, side, box->value.v));
    }
    return NPP_SUCCESS;
}

/* One plane of what the logo keeps of the frame, or of what it adds. Only the first call works it
   out, on the host. */
static void *logo_plane(const npp_call *call, int logo, npp_image under, int plane, bool adds)
{
    const int slot = MAX_OPERANDS + 2 * plane + adds;
    const size_t size = climg_type_size(under.type);
    const size_t bytes = (size_t)under.size.width * (size_t)under.size.height * size;
    if (call->frame > 0)
        return npp_scratch(call, slot, bytes);
    char *samples = zeroed_array(bytes, 1), *next = samples;
    for (int y = 0; y < under.size.height; y++)
        for (int x = 0; x < under.size.width; x++, next += size) {
            const logo_effect effect = logo_at(&call->job->operands[logo], under.type, x & ~plane,
                                               y << plane, plane ? 1 + x % 2 : 0);
            sample_store(under.type, next,
                         adds ? effect.added : effect.kept * climg_type_white(under.type));
        }
    void *table = npp_table(call, slot, samples, bytes);
    free(samples);
    return table;
}

NppStatus npp_overlay(const npp_call *call, int logo, npp_image frame, int x, int y)
{
    const climg_desc size = call->job->operands[logo].desc;
    const int step = size.width * (int)climg_type_size(frame.type);
    for (int plane = 0; plane < 2; plane++) {
        const npp_image under =
            npp_plane_part(frame, plane, (climg_rect){ x, y, size.width, size.height });
        const void *kept = logo_plane(call, logo, under, plane, false);
        const void *added = logo_plane(call, logo, under, plane, true);
        if (frame.type == CLIMG_U8) {
            NPP_STEP(nppiMulScale_8u_C1IR_Ctx(kept, step, PIXELS(under), under.size, call->stream));
            NPP_STEP(
                nppiAdd_8u_C1IRSfs_Ctx(added, step, PIXELS(under), under.size, 0, call->stream));
        } else {
            NPP_STEP(
                nppiMulScale_16u_C1IR_Ctx(kept, step, PIXELS(under), under.size, call->stream));
            NPP_STEP(
                nppiAdd_16u_C1IRSfs_Ctx(added, step, PIXELS(under), under.size, 0, call->stream));
        }
    }
    return NPP_SUCCESS;
}

static NppStatus boxes(const npp_call *call)
{
    for (int i = 0; i < call->job->args.count; i++)
        NPP_STEP(npp_draw_box(call, call->image[0], &call->job->args.boxes[i]));
    return NPP_SUCCESS;
}

static NppStatus overlay(const npp_call *call)
{
    return npp_overlay(call, 0, call->image[1], 0, 0);
}

const npp_way draw_npp[] = {
    { "boxes", boxes, FOR_U8 },
    { "overlay", overlay, FOR_U8 },
    { 0 },
};

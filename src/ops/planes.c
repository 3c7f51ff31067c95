#include "ops/planes.h"

#include "base/error.h"

static const stage stage_ten_bits = { .name = "round to 10 bits",
                                      .kind = STAGE_SAMPLE,
                                      .file = "ops/convert/ten_bits.cl",
                                      .options = { "LOW_BITS" } };

static bool has_subsampled_planes(const climg_image *image)
{
    return layout_of(image->desc.layout)->is_video && layout_of(image->desc.layout)->shift_x > 0;
}

/* YUYV and UYVY are taken apart first. */
static climg_layout planar_layout(climg_layout layout)
{
    return layout_of(layout)->planes > 1 ? layout : CLIMG_I422;
}

static climg_status make_plane(const climg_image *frame, int index, plane_operation operation,
                               const void *arguments, climg_image *result)
{
    const layout_info *layout = layout_of(frame->desc.layout);
    const plane_role role = { frame->desc.layout, index, layout->plane[index].shift_x,
                              layout->plane[index].shift_y };
    climg_image *plane = NULL;
    TRY(image_of_plane(frame, index, &plane));
    const climg_status status = operation(plane, result, role, arguments);
    climg_image_release(plane);
    return status;
}

static climg_status join_planes(const climg_image *frame, climg_image *dst,
                                plane_operation operation, const void *arguments)
{
    climg_desc planar = dst->desc;
    planar.layout = frame->desc.layout;
    climg_image planes[CLIMG_MAX_PLANES];
    node_spec join = { .stage = &stage_join };
    climg_status status = CLIMG_OK;
    int count = 0;
    for (; count < layout_of(planar.layout)->planes && status == CLIMG_OK; count++) {
        planes[count] = temporary_virtual(dst->context, desc_of_plane(planar, count));
        join.inputs[count] = &planes[count];
        status = make_plane(frame, count, operation, arguments, &planes[count]);
    }
    if (status == CLIMG_OK)
        status = fuse_apply(dst, &join);
    while (count > 0)
        temporary_discard(&planes[--count]);
    return status;
}

climg_status for_each_plane(const climg_image *src, climg_image *dst, plane_operation operation,
                            const void *arguments)
{
    if (!has_subsampled_planes(dst))
        return operation(src, dst, (plane_role){ dst->desc.layout, -1, 0, 0 }, arguments);
    climg_desc planar = src->desc;
    planar.layout = planar_layout(planar.layout);
    if (planar.layout == src->desc.layout)
        return join_planes(src, dst, operation, arguments);

    climg_image unwoven = temporary_virtual(src->context, planar);
    climg_status status =
        fuse_apply(&unwoven, &(node_spec){ .stage = &stage_copy, .inputs = { src } });
    if (status == CLIMG_OK)
        status = join_planes(&unwoven, dst, operation, arguments);
    temporary_discard(&unwoven);
    return status;
}

climg_status round_to_levels(climg_image *result, plane_role role, bool was_blended)
{
    const layout_info *layout = layout_of(role.layout);
    if (layout->bits != 10)
        return CLIMG_OK;
    const cl_int params = was_blended;
    return fuse_apply(result, &(node_spec){ .stage = &stage_ten_bits,
                                            .inputs = { result },
                                            .options = { layout->low_bits },
                                            WITH_PARAMS(params) });
}

climg_border_params plane_border(plane_role role, climg_type type, climg_border_params border)
{
    const layout_info *layout = layout_of(role.layout);
    if (!layout->is_video)
        return border;
    const double *v = border.value.v;
    const bool is_unset = v[0] == 0 && v[1] == 0 && v[2] == 0 && v[3] == 0;
    const climg_scalar yuv =
        scalar_resolve(is_unset ? climg_rgb(0, 0, 0) : border.value, role.layout, type);
    border.value = (climg_scalar){ { yuv.v[0], yuv.v[1], yuv.v[2] } };
    for (int i = 0; role.index >= 0 && i < layout->plane[role.index].samples; i++)
        border.value.v[i] = yuv.v[layout_channel_at(layout, role.index, i)];
    return border;
}

climg_status resolve_chroma_siting(climg_siting *siting)
{
    REQUIRE((unsigned)*siting <= CLIMG_SITING_CENTER, "siting is %d, which is no climg_siting",
            (int)*siting);
    if (*siting == CLIMG_SITING_DEFAULT)
        *siting = CLIMG_SITING_LEFT;
    return CLIMG_OK;
}

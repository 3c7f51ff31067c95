#include "image/host_view.h"

#include "base/error.h"
#include "image/geometry.h"

/* Lays one item's planes back to back, and then gives them all the item's size as item_step. */
static climg_status lay_out_block(climg_desc desc, size_t step, climg_plane *planes)
{
    const layout_info *layout = layout_of(desc.layout);
    const bool halves_step = layout->planes == 3 && layout->shift_x > 0;
    REQUIRE(!halves_step || step % 2 == 0,
            "step %zu is odd, and %s's U and V rows take half of it; give each plane its own "
            "step instead",
            step, layout->name);
    climg_desc item = desc;
    item.count = 1;
    size_t item_bytes = 0;
    for (int i = 0; i < desc_planes(desc); i++) {
        const bool is_half_width = halves_step && i > 0;
        planes[i] = (climg_plane){ .offset = item_bytes, .step = is_half_width ? step / 2 : step };
        TRY(plane_resolve(item, i, &planes[i]));
        item_bytes += planes[i].item_step;
    }
    for (int i = 0; i < desc_planes(desc); i++) {
        planes[i].item_step = item_bytes;
        TRY(plane_resolve(desc, i, &planes[i]));
    }
    return CLIMG_OK;
}

static climg_host_plane host_plane(climg_desc desc, int index, const void *base, climg_plane plane)
{
    return (climg_host_plane){ .pixels = (char *)base + plane.offset,
                               .step = plane.step,
                               .item_step = plane.item_step,
                               .bytes = plane_span(desc, index, plane.step, plane.item_step) };
}

climg_status host_view_of_block(climg_desc desc, const void *pixels, size_t step, size_t bytes,
                                host_view *out)
{
    REQUIRE_NOT_NULL(pixels);
    climg_plane planes[CLIMG_MAX_PLANES] = { 0 };
    TRY(lay_out_block(desc, step, planes));

    const int last = desc_planes(desc) - 1;
    const size_t needed =
        planes[last].offset + plane_span(desc, last, planes[last].step, planes[last].item_step);
    REQUIRE(bytes >= needed, "bytes is %zu, and a %s image at step %zu needs %zu", bytes,
            desc_name(desc).chars, planes[0].step, needed);
    for (int i = 0; i <= last; i++)
        out->planes[i] = host_plane(desc, i, pixels, planes[i]);
    return CLIMG_OK;
}

climg_status host_view_of_planes(climg_desc desc, const climg_host_plane *planes, host_view *out)
{
    REQUIRE_NOT_NULL(planes);
    for (int i = 0; i < desc_planes(desc); i++) {
        REQUIRE(planes[i].pixels != NULL, "planes[%d].pixels is NULL, and %s has %d plane(s)", i,
                climg_layout_name(desc.layout), desc_planes(desc));
        climg_plane plane = { .step = planes[i].step, .item_step = planes[i].item_step };
        TRY(plane_resolve(desc, i, &plane));
        out->planes[i] = host_plane(desc, i, planes[i].pixels, plane);
        REQUIRE(planes[i].bytes >= out->planes[i].bytes,
                "planes[%d].bytes is %zu, and that plane of a %s image at step %zu needs %zu", i,
                planes[i].bytes, desc_name(desc).chars, plane.step, out->planes[i].bytes);
    }
    return CLIMG_OK;
}

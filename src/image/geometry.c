#include "image/geometry.h"

#include "base/error.h"

int desc_planes(climg_desc desc)
{
    return layout_of(desc.layout)->planes;
}

/* The limits on sides and count keep this below 2^60. */
uint64_t desc_packed_bytes(climg_desc desc)
{
    uint64_t item_bytes = 0;
    for (int i = 0; i < desc_planes(desc); i++)
        item_bytes += (uint64_t)desc_row_bytes(desc, i) * (uint64_t)desc_rows(desc, i);
    return item_bytes * (uint64_t)desc.count;
}

size_t climg_desc_bytes(climg_desc desc)
{
    BEGIN_CALL();
    if (desc_check(&desc) != CLIMG_OK)
        return 0;
    const uint64_t bytes = desc_packed_bytes(desc);
    return bytes == (size_t)bytes ? (size_t)bytes : 0;
}

/* Whether count * step bytes from offset on end where a signed difference can still reach. */
static bool is_addressable(size_t offset, int count, size_t step)
{
    const size_t limit = PTRDIFF_MAX;
    return offset <= limit && step <= (limit - offset) / (size_t)count;
}

climg_status plane_resolve(climg_desc desc, int index, climg_plane *plane)
{
    const size_t row_bytes = desc_row_bytes(desc, index);
    const int rows = desc_rows(desc, index);
    if (plane->step == 0)
        plane->step = row_bytes;
    REQUIRE(plane->step >= row_bytes,
            "step %zu is less than the %zu bytes in a row of plane %d of a %s image; steps count "
            "bytes, and 0 means packed",
            plane->step, row_bytes, index, desc_name(desc).chars);
    if (!is_addressable(plane->offset, rows, plane->step))
        return FAIL(CLIMG_ERROR_LIMIT,
                    "plane %d, with %d rows at step %zu from offset %zu, ends beyond any address",
                    index, rows, plane->step, plane->offset);

    if (plane->item_step == 0 || desc.count == 1)
        plane->item_step = (size_t)rows * plane->step;
    const size_t item_bytes = (size_t)(rows - 1) * plane->step + row_bytes;
    REQUIRE(plane->item_step >= item_bytes,
            "item_step %zu is less than the %zu bytes that an item of plane %d spans",
            plane->item_step, item_bytes, index);
    if (!is_addressable(plane->offset, desc.count, plane->item_step))
        return FAIL(CLIMG_ERROR_LIMIT,
                    "plane %d, with %d items at item_step %zu, ends beyond any address", index,
                    desc.count, plane->item_step);
    return CLIMG_OK;
}

climg_status plane_resolve_for_device(climg_desc desc, int index, climg_plane *plane)
{
    const size_t sample = desc_sample_bytes(desc);
    REQUIRE((plane->offset | plane->step | plane->item_step) % sample == 0,
            "plane %d has offset %zu, step %zu and item_step %zu; each must be a multiple of the "
            "%zu bytes in a sample of %s",
            index, plane->offset, plane->step, plane->item_step, sample,
            climg_type_name(desc.type));
    if (plane->step > INT32_MAX)
        return FAIL(CLIMG_ERROR_LIMIT, "plane %d has step %zu, past the limit of %d", index,
                    plane->step, INT32_MAX);
    return plane_resolve(desc, index, plane);
}

size_t plane_span(climg_desc desc, int index, size_t step, size_t item_step)
{
    return (size_t)(desc.count - 1) * item_step + (size_t)(desc_rows(desc, index) - 1) * step +
           desc_row_bytes(desc, index);
}

view view_padded(climg_desc desc, cl_mem buffer, size_t unit)
{
    view pixels = { .desc = desc };
    const int planes = desc_planes(desc);
    size_t item_bytes = 0;
    for (int i = 0; i < planes; i++) {
        const size_t step = (desc_row_bytes(desc, i) + unit - 1) / unit * unit;
        pixels.planes[i] = (plane_view){ .buffer = buffer, .offset = item_bytes, .step = step };
        item_bytes += step * (size_t)desc_rows(desc, i);
    }
    for (int i = 0; i < planes; i++)
        pixels.planes[i].item_step = item_bytes;
    return pixels;
}

view view_packed(climg_desc desc, cl_mem buffer)
{
    return view_padded(desc, buffer, 1);
}

view view_part(const view *self, climg_rect rect, int first, int count)
{
    const layout_info *layout = layout_of(self->desc.layout);
    const size_t sample = desc_sample_bytes(self->desc);
    view part = *self;
    part.desc.width = rect.width;
    part.desc.height = rect.height;
    part.desc.count = count;
    for (int i = 0; i < layout->planes; i++) {
        const plane_info *info = &layout->plane[i];
        plane_view *plane = &part.planes[i];
        plane->offset += (size_t)first * plane->item_step +
                         (size_t)(rect.y >> info->shift_y) * plane->step +
                         (size_t)(rect.x >> info->shift_x) * (size_t)info->samples * sample;
    }
    return part;
}

view view_plane(const view *self, int index)
{
    return (view){ .desc = desc_of_plane(self->desc, index), .planes = { self->planes[index] } };
}

/* Parts of an image: a rectangle, or a run of a batch's items. */
#include "base/error.h"
#include "image/image.h"

#include <inttypes.h>

static climg_status check_rect(climg_desc parent, climg_rect rect)
{
    REQUIRE(rect.width > 0 && rect.height > 0, "rect %dx%d at (%d, %d) is empty", rect.width,
            rect.height, rect.x, rect.y);

    const struct {
        int64_t pixels;
        const char *side;
    } excess[] = { { -(int64_t)rect.x, "left" },
                   { -(int64_t)rect.y, "top" },
                   { (int64_t)rect.x + rect.width - parent.width, "right" },
                   { (int64_t)rect.y + rect.height - parent.height, "bottom" } };
    for (size_t i = 0; i < sizeof excess / sizeof *excess; i++)
        REQUIRE(excess[i].pixels <= 0,
                "rect %dx%d at (%d, %d) leaves the %dx%d image by %" PRId64 " pixel%s on the %s; "
                "climg_rect_clip gives the part inside",
                rect.width, rect.height, rect.x, rect.y, parent.width, parent.height,
                excess[i].pixels, excess[i].pixels == 1 ? "" : "s", excess[i].side);

    const layout_info *layout = layout_of(parent.layout);
    const int block_width = 1 << layout->shift_x, block_height = 1 << layout->shift_y;
    REQUIRE((rect.x | rect.width) % block_width == 0 && (rect.y | rect.height) % block_height == 0,
            "rect %dx%d at (%d, %d) splits a chroma sample of the %s image; make its %s even",
            rect.width, rect.height, rect.x, rect.y, layout->name,
            block_height > 1 ? "x, y, width and height" : "x and width");
    return CLIMG_OK;
}

static climg_status make_part(const climg_image *parent, climg_rect rect, int first, int count,
                              climg_image **out)
{
    if (parent->kind == IMAGE_STORED) {
        const view pixels = view_part(&parent->pixels, rect, first, count);
        return image_of_view(parent->context, &pixels, out);
    }

    const climg_desc desc = { rect.width, rect.height, parent->desc.layout, parent->desc.type,
                              count };
    TRY(image_new(parent->context, parent->kind, desc, out));
    climg_image *part = *out;
    if (parent->kind == IMAGE_CONSTANT) {
        part->value = parent->value;
        return CLIMG_OK;
    }
    part->whole = climg_image_retain(parent->whole ? parent->whole : parent);
    part->x = parent->x + rect.x;
    part->y = parent->y + rect.y;
    part->first_item = parent->first_item + first;
    return CLIMG_OK;
}

static climg_status check_parent(const climg_image *parent, climg_image **out)
{
    REQUIRE_NOT_NULL(out);
    *out = NULL;
    REQUIRE_NOT_NULL(parent);
    return CLIMG_OK;
}

climg_status climg_image_roi(const climg_image *parent, climg_rect rect, climg_image **out)
{
    BEGIN_CALL();
    TRY(check_parent(parent, out));
    TRY(check_rect(parent->desc, rect));
    return make_part(parent, rect, 0, parent->desc.count, out);
}

climg_status climg_image_items(const climg_image *parent, int first, int count, climg_image **out)
{
    BEGIN_CALL();
    TRY(check_parent(parent, out));
    const climg_desc desc = parent->desc;
    REQUIRE(count > 0, "count is %d; take at least one item", count);
    REQUIRE(first >= 0 && first <= desc.count - count,
            "first %d and count %d leave the batch, whose items are 0 to %d", first, count,
            desc.count - 1);
    return make_part(parent, (climg_rect){ 0, 0, desc.width, desc.height }, first, count, out);
}

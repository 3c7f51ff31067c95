#include "ops/checks.h"

#include <math.h>
#include <stdio.h>

static climg_status require_not_video(const char *name, const climg_image *image)
{
    if (!layout_of(image->desc.layout)->is_video)
        return CLIMG_OK;
    return FAIL(CLIMG_ERROR_UNSUPPORTED,
                "%s is %s, but this takes gray, rgb, bgr and their four-channel and planar forms; "
                "put climg_convert_color and a virtual image in between (the step `color to=rgb`)",
                name, layout_of(image->desc.layout)->name);
}

static climg_status require_unpacked(const char *name, const climg_image *image)
{
    if (!layout_of(image->desc.layout)->is_mipi)
        return CLIMG_OK;
    return FAIL(CLIMG_ERROR_UNSUPPORTED,
                "%s is %s, which must be unpacked first; put climg_convert_color and a virtual "
                "gray u16 image in between",
                name, layout_of(image->desc.layout)->name);
}

static const char *mismatch(climg_desc input, climg_desc dst, unsigned rules)
{
    const bool spreads = (rules & OR_GRAY) && input.layout == CLIMG_GRAY;
    const bool is_pixel =
        (rules & OR_PIXEL) && desc_is_one_pixel(input) && !layout_of(input.layout)->is_video;
    if ((rules & SAME_SIZE) && !is_pixel &&
        (input.width != dst.width || input.height != dst.height))
        return "size";
    if ((rules & SAME_LAYOUT) && input.layout != dst.layout && !spreads)
        return "layout";
    if ((rules & SAME_TYPE) && input.type != dst.type && !(rules & OR_F32))
        return "type";
    if ((rules & SAME_TYPE) && input.type != dst.type && input.type != CLIMG_F32)
        return "type, unless the former is f32";
    return input.count != dst.count && input.count != 1 ? "count" : NULL;
}

climg_status require_operand(const char *name, const climg_image *input, const climg_image *dst,
                             unsigned rules)
{
    REQUIRE(input, "%s is NULL", name);
    REQUIRE_NOT_NULL(dst);
    REQUIRE(input->context == dst->context, "%s and dst belong to different contexts", name);
    if (!(rules & OR_MIPI))
        TRY(require_unpacked(name, input));
    const char *difference = mismatch(input->desc, dst->desc, rules);
    REQUIRE(!difference, "%s is %s and dst is %s, but they must have the same %s", name,
            desc_name(input->desc).chars, desc_name(dst->desc).chars, difference);
    if (rules & OR_VIDEO)
        return CLIMG_OK;
    TRY(require_not_video(name, input));
    return require_not_video("dst", dst);
}

typedef struct enum_names {
    const char *kind;
    const char *names[8]; /* by value, from 1 on */
} enum_names;

static climg_status require_one_of(const char *name, int value, unsigned supported,
                                   const enum_names *known)
{
    int count = 1;
    while (count < (int)(sizeof known->names / sizeof known->names[0]) && known->names[count])
        count++;
    REQUIRE(value > 0 && value < count, "%s is %d, which is no %s", name, value, known->kind);
    if (supported & ONE_OF(value))
        return CLIMG_OK;
    char list[96] = "";
    for (int v = 1, length = 0; v < count; v++)
        if (supported & ONE_OF(v))
            length += snprintf(list + length, sizeof list - (size_t)length, "%s%s",
                               length ? ", " : "", known->names[v]);
    return FAIL(CLIMG_ERROR_UNSUPPORTED, "%s is %s, but this supports only %s", name,
                known->names[value], list);
}

climg_status require_type(const char *name, const climg_image *image, unsigned supported)
{
    enum_names types = { .kind = "climg_type" };
    for (climg_type type = CLIMG_U8; type_of(type); type++)
        types.names[type] = type_of(type)->name;
    return require_one_of(name, (int)image->desc.type, supported, &types);
}

climg_status require_same_type_or_f32(const char *a_name, const climg_image *a, const char *b_name,
                                      const climg_image *b)
{
    REQUIRE(a->desc.type == b->desc.type || b->desc.type == CLIMG_F32,
            "%s is %s and %s is %s, but they must have the same type, unless %s is f32", a_name,
            desc_name(a->desc).chars, b_name, desc_name(b->desc).chars, b_name);
    return CLIMG_OK;
}

climg_status require_not_s32(const char *name, const climg_image *image)
{
    if (image->desc.type != CLIMG_S32)
        return CLIMG_OK;
    return FAIL(CLIMG_ERROR_UNSUPPORTED,
                "%s is %s, but this cannot keep all the bits of an s32; put climg_convert and a "
                "virtual image in between (the step `convert type=f32`)",
                name, desc_name(image->desc).chars);
}

climg_status resolve_filter(climg_filter *filter, unsigned supported)
{
    static const enum_names filters = {
        "climg_filter", { NULL, "nearest", "linear", "cubic", "lanczos", "area", "hamming" }
    };
    if (*filter == CLIMG_FILTER_DEFAULT)
        *filter = CLIMG_FILTER_LINEAR;
    return require_one_of("filter", (int)*filter, supported, &filters);
}

climg_status require_filter_suits(climg_filter filter, const climg_image *src)
{
    if (src->desc.type != CLIMG_S32 || filter == CLIMG_FILTER_NEAREST)
        return CLIMG_OK;
    return FAIL(CLIMG_ERROR_UNSUPPORTED,
                "src is %s, but only the nearest filter keeps all the bits of an s32; to blend, "
                "put climg_convert and a virtual image in between (the step `convert type=f32`)",
                desc_name(src->desc).chars);
}

climg_status resolve_border(climg_border *border, climg_border usual, bool may_keep)
{
    static const enum_names borders = {
        "climg_border", { NULL, "constant", "replicate", "reflect", "wrap", "keep" }
    };
    if (*border == CLIMG_BORDER_DEFAULT)
        *border = usual;
    return require_one_of("border", (int)*border, may_keep ? ~0u : ~ONE_OF(CLIMG_BORDER_KEEP),
                          &borders);
}

climg_status require_partial_write(const char *what, const climg_image *dst)
{
    REQUIRE(dst->kind == IMAGE_STORED, "%s writes only part of dst, which needs a stored image",
            what);
    return CLIMG_OK;
}

climg_status require_items(const climg_image *dst, int64_t first_item, int count)
{
    REQUIRE(first_item >= 0 && first_item <= dst->desc.count,
            "first_item is %lld, but must be from 0 to dst's count, %d", (long long)first_item,
            dst->desc.count);
    const int room = dst->desc.count - (int)first_item;
    REQUIRE(count >= 0 && count <= room, "count is %d, but dst has room for 0 to %d%s", count, room,
            first_item ? " from first_item on" : "");
    return CLIMG_OK;
}

climg_status read_floats(const char *name, const double *values, int count, cl_float *out)
{
    REQUIRE(values, "%s is NULL", name);
    for (int i = 0; i < count; i++) {
        out[i] = (cl_float)values[i];
        REQUIRE(isfinite(out[i]), "%s holds %g, which is not a finite number in f32", name,
                values[i]);
    }
    return CLIMG_OK;
}

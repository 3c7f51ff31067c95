#include "ops/checks.h"

#include <climg/maths.h>

#include <math.h>

static const stage stage_in_range = { .name = "in range",
                                      .kind = STAGE_PIXEL,
                                      .file = "ops/maths/in_range.cl" };

/* The twin of cl/ops/maths/in_range.cl: four low bounds and four high ones, of one size. */
typedef union bounds {
    cl_uchar bytes[8];
    cl_ushort shorts[8];
    cl_uint words[8];
} bounds;

static void set_bound(bounds *all, int index, double value, climg_type type)
{
    const uint32_t bits = sample_bits(value, type);
    if (type_of(type)->size == 1)
        all->bytes[index] = (cl_uchar)bits;
    else if (type_of(type)->size == 2)
        all->shorts[index] = (cl_ushort)bits;
    else
        all->words[index] = bits;
}

/* Moves the ends inwards to numbers that the type holds, which changes no comparison. */
static void set_range(bounds *all, int c, double low, double high, climg_type type)
{
    if (type == CLIMG_F32) {
        const float bottom = (float)low, top = (float)high;
        set_bound(all, c, bottom < low ? nextafterf(bottom, INFINITY) : bottom, type);
        set_bound(all, 4 + c, top > high ? nextafterf(top, -INFINITY) : top, type);
        return;
    }
    /* A range beyond the type's would saturate onto its last level, so it becomes an empty one. */
    const bool is_beyond = low > type_of(type)->highest || high < type_of(type)->lowest;
    set_bound(all, c, is_beyond ? 1 : ceil(low), type);
    set_bound(all, 4 + c, is_beyond ? 0 : floor(high), type);
}

climg_status climg_in_range(const climg_image *src, climg_image *dst, climg_scalar low,
                            climg_scalar high)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SIZE);
    REQUIRE(dst->desc.layout == CLIMG_GRAY && dst->desc.type == CLIMG_U8,
            "dst is %s, but must be gray u8", desc_name(dst->desc).chars);
    const climg_desc desc = src->desc;
    climg_scalar from = scalar_resolve(low, desc.layout, desc.type);
    climg_scalar to = scalar_resolve(high, desc.layout, desc.type);
    /* A colour says nothing about a fourth channel. */
    from.v[3] = from.v[3] == low.v[3] || isnan(low.v[3]) ? low.v[3] : -INFINITY;
    to.v[3] = to.v[3] == high.v[3] || isnan(high.v[3]) ? high.v[3] : INFINITY;

    const climg_type type = type_of(desc.type)->is_float ? CLIMG_F32 : desc.type;
    bounds params = { .words = { 0 } };
    for (int c = 0; c < layout_of(desc.layout)->channels; c++) {
        REQUIRE(!isnan(from.v[c]) && !isnan(to.v[c]),
                "channel %d has low %g and high %g; for no bound, use an infinity", c, from.v[c],
                to.v[c]);
        set_range(&params, c, from.v[c], to.v[c], type);
    }
    return fuse_apply(dst, &(node_spec){ .stage = &stage_in_range,
                                         .inputs = { src },
                                         .params = &params,
                                         .params_size = 8 * climg_type_size(type) });
}

#include "ops/checks.h"

#include <climg/maths.h>

#include <math.h>

static const stage stage_in_range = { .name = "in range",
                                      .kind = STAGE_PIXEL,
                                      .file = "ops/maths/in_range.cl" };

/* The twin of cl/ops/maths/in_range.cl. */
typedef struct bounds {
    cl_uint low[4], high[4];
} bounds;

static void narrow_to_floats(double low, double high, bounds *out, int c)
{
    const float bottom = (float)low, top = (float)high;
    out->low[c] = sample_bits(bottom < low ? nextafterf(bottom, INFINITY) : bottom, CLIMG_F32);
    out->high[c] = sample_bits(top > high ? nextafterf(top, -INFINITY) : top, CLIMG_F32);
}

/* A range beyond the type's would saturate onto its last level, so it becomes an empty one. */
static void narrow_to_levels(double low, double high, climg_type type, bounds *out, int c)
{
    const bool is_beyond = low > type_of(type)->highest || high < type_of(type)->lowest;
    out->low[c] = sample_bits(is_beyond ? 1 : ceil(low), type);
    out->high[c] = sample_bits(is_beyond ? 0 : floor(high), type);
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

    bounds params = { { 0 }, { 0 } };
    for (int c = 0; c < layout_of(desc.layout)->channels; c++) {
        REQUIRE(!isnan(from.v[c]) && !isnan(to.v[c]),
                "channel %d has low %g and high %g; for no bound, use an infinity", c, from.v[c],
                to.v[c]);
        if (type_of(desc.type)->is_float)
            narrow_to_floats(from.v[c], to.v[c], &params, c);
        else
            narrow_to_levels(from.v[c], to.v[c], desc.type, &params, c);
    }
    return fuse_apply(
        dst, &(node_spec){ .stage = &stage_in_range, .inputs = { src }, WITH_PARAMS(params) });
}

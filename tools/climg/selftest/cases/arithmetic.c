/* Operations of one kind share a case, as a chain that takes a single build. */
#include "../probe.h"

static climg_status sum_and_difference(probe *p)
{
    climg_image *sum = climg_scope_virtual(p->scope, p->desc);
    const climg_status status = climg_add(p->a, p->b, sum, 1);
    return status ? status : climg_sub(sum, p->dst, p->dst, p->round - 2);
}

static climg_status range(probe *p)
{
    climg_image *low = climg_scope_virtual(p->scope, p->desc),
                *high = climg_scope_virtual(p->scope, p->desc);
    climg_status status = climg_min(p->a, p->b, low);
    status = status ? status : climg_max(p->a, p->dst, high);
    return status ? status : climg_absdiff(low, high, p->dst);
}

static climg_status bitwise(probe *p)
{
    climg_image *both = climg_scope_virtual(p->scope, p->desc),
                *either = climg_scope_virtual(p->scope, p->desc);
    climg_image *flipped = climg_scope_virtual(p->scope, p->desc);
    climg_status status = climg_and(p->a, p->b, both);
    status = status ? status : climg_or(both, p->dst, either);
    status = status ? status : climg_not(either, flipped);
    return status ? status : climg_xor(flipped, p->a, p->dst);
}

static climg_status weighted_sum(probe *p)
{
    return climg_weighted_sum(p->a, p->b, p->dst, 0.7, 0.45, -3.5 * p->round);
}

static climg_status threshold(probe *p)
{
    return climg_threshold(p->a, p->dst, 50.5 * p->round, 200);
}

static climg_status compare(probe *p)
{
    return climg_compare(p->a, p->b, p->dst, (climg_comparison)(CLIMG_COMPARE_GREATER - p->round));
}

static climg_status lookup(probe *p)
{
    uint8_t table[256];
    for (int v = 0; v < 256; v++)
        table[v] = (uint8_t)(v * v / 255 + 37 * p->round);
    return climg_lookup(p->a, p->dst, table, sizeof table);
}

static climg_status alpha_over(probe *p)
{
    return climg_alpha_over(p->a, p->b, p->dst);
}

/* Noise is hardly ever 0. */
static const climg_image *half_mask(probe *p)
{
    climg_image *mask = climg_scope_virtual(p->scope, climg_image_desc(p->b));
    return climg_threshold(p->b, mask, 127, 1) == CLIMG_OK ? mask : NULL;
}

static climg_status copy_masked(probe *p)
{
    return climg_copy_masked(p->a, half_mask(p), p->dst);
}

static climg_status fill_masked(probe *p)
{
    return climg_fill_masked(half_mask(p), p->dst, probe_value(p));
}

const selftest_case arithmetic_cases[] = {
    { "arithmetic/add-sub-rgb-u8", sum_and_difference, SRC(RGB, U8) },
    { "arithmetic/min-max-absdiff-f16", range, SRC(GRAY, F16) },
    { "arithmetic/bitwise-s16", bitwise, SRC(RGBA, S16) },
    { "arithmetic/weighted-sum-rgb-u8", weighted_sum, SRC(RGB, U8) },
    { "levels/threshold-gray-u8", threshold, SRC(GRAY, U8) },
    { "levels/compare-f32", compare, SRC(GRAY, F32), DST(GRAY, U8) },
    { "levels/lookup-rgb-u8", lookup, SRC(RGB, U8) },
    { "composite/over-rgba-u8", alpha_over, SRC(RGBA, U8) },
    { "composite/copy-masked-rgb-u8", copy_masked, SRC(RGB, U8), SECOND(GRAY, U8) },
    { "composite/fill-masked-f32", fill_masked, SRC(GRAY, F32), SECOND(GRAY, U8) },
    { 0 },
};

/* The operations whose kernels depend on the number of channels, on two. */
#include "reference/harness.h"

#include <stdio.h>

/* The first is in the short tier. Each takes the skeleton whose code for it knows two channels. */
static const struct two_channel_case {
    const char *op;
    op_case row;
    bool on_gpu, on_cpu;
} cases[] = {
    { "resize", { SRC(RG, U8), FILTER(LINEAR) }, true, true },
    { "resize", { SRC(RG, U8), FILTER(AREA) }, false, true },
    { "resize", { SRC(RG, U16), FILTER(CUBIC) }, true, false },
    { "rotate", { SRC(RG, U8), FILTER(LINEAR) }, true, true },
    { "rotate", { SRC(RG, U8), FILTER(CUBIC) }, true, true },
    { "flip", { SRC(RG, U8) }, true, false },
    { "transpose", { SRC(RG, U16) }, false, true },
    { "median", { SRC(RG, U8), .args.width = 3, .args.height = 3 }, true, false },
    { "gaussian", { SRC(RG, U8), .args.width = 5, .args.height = 5 }, true, true },
    { "box", { SRC(RG, U16) }, true, false },
    { "add", { SRC(RG, F32) }, false, true },
};

static void run_on(const struct two_channel_case *which, climg_skeleton skeleton)
{
    /* From 3 on, a position takes stored images alone. */
    const size_t position = skeleton_in_turn(4) == skeleton ? 4 : 5;
    char name[96];
    snprintf(name, sizeof name, "%s %s, filter %d, %s skeleton", which->op,
             climg_type_name(which->row.src[0].type), which->row.args.filter,
             skeleton_name(skeleton));
    if (test_begin(name))
        run_case(catalog_find(which->op), &which->row, position, name);
}

int main(void)
{
    for (size_t i = 0; i < (test_is_long() ? COUNT_OF(cases) : 1); i++) {
        if (cases[i].on_gpu || test_is_exhaustive())
            run_on(&cases[i], CLIMG_SKELETON_GPU);
        if (cases[i].on_cpu || test_is_exhaustive())
            run_on(&cases[i], CLIMG_SKELETON_CPU);
    }
    return fixture_finish();
}

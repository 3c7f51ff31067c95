/* On a CPU, decoding to bytes has a kernel of its own, which must give the bits of a fused chain.
 */
#include "reference/harness.h"

#include <stdlib.h>

#define LINEAR .args.chroma = CLIMG_CHROMA_LINEAR

/* Each way of reading a run, into three channels and into four. The first is in the short tier. */
static const op_case cases[] = {
    { SRC(NV21, U8), DST(BGRA, U8) },          { SRC(I420, U8), DST(RGB, U8), LINEAR },
    { SRC(UYVY, U8), DST(BGR, U8) },           { SRC(I444, U8), DST(RGB, U8) },
    { SRC(P010, U16), DST(RGBX, U8), LINEAR }, { SRC(I010, U16), DST(RGB, U8) },
};

/* Whatever the bits that a level does not use. */
static climg_image *new_frame(climg_context *context, climg_desc desc, rng *random)
{
    climg_image *frame = new_stored(context, desc);
    const size_t size = climg_desc_bytes(desc);
    void *bytes = zeroed(size);
    rng_bytes(random, bytes, size);
    CHECK_OK(climg_upload(frame, bytes, 0, size));
    free(bytes);
    return frame;
}

static void matches_the_fused_chain(const op_case *row, int round, rng *random)
{
    climg_context *context = fixture_context(CLIMG_SKELETON_CPU);
    /* The last is large enough for streaming stores. */
    const int widths[] = { 64, 101, 33, 170, 1280 }, width = widths[round];
    const int height = width > 1000 ? 1100 : 7 + round;
    const climg_color_params params = { sizeof params, (climg_yuv_matrix)(round % 4),
                                        (climg_yuv_range)(round % 3), row->args.chroma,
                                        (climg_siting)(1 + round % 2) };
    climg_image *frame =
        new_frame(context, desc_of(width, height, row->src[0].layout, row->src[0].type), random);
    climg_image *decoded = new_virtual(context, desc_of(width, height, row->dst.layout, CLIMG_U8));
    climg_image *whole = stored_like(decoded), *fused = stored_like(decoded);
    CHECK_OK(climg_convert_color(frame, whole, &params));
    CHECK_OK(climg_convert_color(frame, decoded, &params));
    CHECK_OK(climg_and(decoded, decoded, fused));
    CHECK_SAME_IMAGES(whole, fused);

    /* A part of a virtual image starts anywhere in a block, and still sees its neighbours. */
    for (int start = 1; start <= 4 && width < 1000; start++) {
        climg_image *part = new_roi(decoded, start, start, width - start - 1, height - start - 1);
        climg_image *stored = stored_like(part);
        CHECK_OK(climg_copy(part, stored));
        CHECK_SAME_IMAGES(stored,
                          new_roi(whole, start, start, width - start - 1, height - start - 1));
    }
    fixture_release_images();
}

int main(void)
{
    for (size_t i = 0; i < (test_is_long() ? COUNT_OF(cases) : 1); i++) {
        const char *name = climg_layout_name(cases[i].src[0].layout);
        if (!test_begin(name))
            continue;
        rng random = rng_named(name);
        run_case(catalog_find("color"), &cases[i],
                 skeleton_in_turn(4) == CLIMG_SKELETON_CPU ? 4 : 5, name);
        for (int round = 0; round < (i == 0 ? 5 : 4); round++)
            matches_the_fused_chain(&cases[i], round, &random);
    }
    return fixture_finish();
}

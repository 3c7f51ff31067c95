/* A GPU takes the ends of rows in other ways than their middles, and which way depends on the width
   and the alignment. Each must give the CPU skeleton's bits. */
#include "support/fixture.h"

typedef void (*row_call)(const climg_image *src, climg_image *dst, climg_border border);

/* Around one span, and one and two groups. */
static const int widths[] = { 1, 2, 7, 8, 9, 17, 23, 255, 256, 257, 264, 509, 512, 515, 520 };

/* Gives dst with the pixels around it. Some rounds store only the right part of the result. */
static climg_image *result_on(climg_skeleton skeleton, climg_desc desc, row_call call, int round)
{
    climg_context *context = fixture_context(skeleton);
    rng random = rng_named("row ends");
    const int offset = round % 3, skipped = round % 5 == 4 ? desc.width / 3 : 0;
    climg_desc parent = desc;
    parent.width = round % 2 ? desc.width + offset : (desc.width + offset + 15) / 16 * 16;

    climg_image *noise = new_noise(context, parent, &random);
    climg_image *src = new_roi(noise, offset, 0, desc.width, desc.height);
    climg_image *whole = virtual_like(src), *around = new_noise(context, parent, &random);
    call(src, whole, (climg_border)(CLIMG_BORDER_CONSTANT + round % 4));
    CHECK_OK(climg_copy(new_roi(whole, skipped, 0, desc.width - skipped, desc.height),
                        new_roi(around, offset, 0, desc.width - skipped, desc.height)));
    return around;
}

static void check_skeletons_agree(climg_layout layout, climg_type type, row_call call)
{
    /* 60 rounds give each offset, step, border and cut each of the others. */
    for (size_t w = 0; w < COUNT_OF(widths); w++)
        for (int round = (int)w % 7; round < 60; round += 7) {
            const climg_desc desc = desc_of(widths[w], round % 2 ? 37 : 6, layout, type);
            CHECK_SAME_IMAGES(result_on(CLIMG_SKELETON_GPU, desc, call, round),
                              result_on(CLIMG_SKELETON_CPU, desc, call, round));
            fixture_release_images();
        }
}

#define WITH_BORDER(rule)                                                                          \
    CLIMG_WITH(climg_border_params, .border = (rule), .value = { { 7, 99, 200 } })

static void gaussian(const climg_image *src, climg_image *dst, climg_border border)
{
    CHECK_OK(climg_gaussian(src, dst, 1.1, 5, WITH_BORDER(border)));
}

static void erode(const climg_image *src, climg_image *dst, climg_border border)
{
    CHECK_OK(climg_erode(src, dst, 3, 3, WITH_BORDER(border)));
}

static void enlarge_corner(const climg_image *src, climg_image *dst, climg_border border)
{
    const climg_desc desc = climg_image_desc(src);
    const int part = (int)border;
    CHECK_OK(climg_resize(new_roi(src, 0, 0, (desc.width - 1) / part + 1, desc.height / 2), dst,
                          CLIMG_WITH(climg_resize_params, .filter = CLIMG_FILTER_CUBIC)));
}

int main(void)
{
    check_skeletons_agree(CLIMG_RGB, CLIMG_U8, gaussian);
    check_skeletons_agree(CLIMG_RGB, CLIMG_U8, erode);
    check_skeletons_agree(CLIMG_RGB, CLIMG_U8, enlarge_corner);
    if (test_is_long()) {
        check_skeletons_agree(CLIMG_GRAY, CLIMG_U8, erode);
        check_skeletons_agree(CLIMG_GRAY, CLIMG_F32, gaussian);
    }
    return fixture_finish();
}

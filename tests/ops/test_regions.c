/* Labels, components and edges: known answers, the hardest masks, and refusals. */
#include "catalog/op.h"
#include "support/fixture.h"

#include <stdlib.h>

#define BY_SIDES CLIMG_WITH(climg_label_params, .connectivity = 4)

static climg_image *labels_for(const climg_image *mask)
{
    climg_desc desc = climg_image_desc(mask);
    desc.type = CLIMG_S32;
    return new_stored(climg_image_context(mask), desc);
}

static void check_component(climg_component found, uint64_t area, climg_rect box, double x,
                            double y)
{
    CHECK_INT(found.area, area);
    CHECK_BYTES(&found.box, &box, sizeof box);
    CHECK_NEAR(found.x, x, 0);
    CHECK_NEAR(found.y, y, 0);
}

/* clang-format off */
static climg_image *small_mask(climg_context *context)
{
    return IMAGE_OF(context, 6, 3, CLIMG_GRAY, CLIMG_U8, 0, 0, 0, 9, 0, 1,
                                                         1, 0, 0, 1, 1, 1,
                                                         0, 255, 0, 0, 0, 0);
}

/* The component on the left starts a row later, so it comes second. */
static void labels_follow_first_pixels(climg_context *context)
{
    climg_image *mask = small_mask(context), *labels = labels_for(mask);
    CHECK_OK(climg_label(mask, labels, NULL));
    CHECK_PIXELS(labels, 0, 0, 0, 1, 0, 1,
                         2, 0, 0, 1, 1, 1,
                         0, 2, 0, 0, 0, 0);
    CHECK_OK(climg_label(mask, labels, BY_SIDES));
    CHECK_PIXELS(labels, 0, 0, 0, 1, 0, 1,
                         2, 0, 0, 1, 1, 1,
                         0, 3, 0, 0, 0, 0);
}
/* clang-format on */

static void the_count_is_true_past_the_capacity(climg_context *context)
{
    climg_image *mask = small_mask(context);
    climg_component found[3] = { [2].area = 77 };
    size_t count = 0;
    CHECK_OK(climg_components(mask, found, 3, &count, NULL));
    CHECK_INT(count, 2);
    check_component(found[0], 5, (climg_rect){ 3, 0, 3, 2 }, 4, 0.6);
    check_component(found[1], 2, (climg_rect){ 0, 1, 2, 2 }, 0.5, 1.5);
    CHECK_OK(climg_components(mask, found, 2, &count, BY_SIDES));
    CHECK_INT(count, 3);
    check_component(found[1], 1, (climg_rect){ 0, 1, 1, 1 }, 0, 1);
    CHECK_INT(found[2].area, 77);
    CHECK_OK(climg_components(mask, NULL, 0, &count, NULL));
    CHECK_INT(count, 2);
}

static void sums_pass_32_bits(climg_context *context)
{
    enum { WIDTH = 12000, HEIGHT = 75 };
    climg_image *mask = new_stored(context, desc_of(WIDTH, HEIGHT, CLIMG_GRAY, CLIMG_U8));
    uint8_t *pixels = zeroed((size_t)WIDTH * HEIGHT);
    for (size_t i = WIDTH; i < (size_t)WIDTH * HEIGHT; i++)
        pixels[i] = 1;
    CHECK_OK(climg_upload(mask, pixels, 0, (size_t)WIDTH * HEIGHT));
    free(pixels);
    climg_component found;
    size_t count = 0;
    CHECK_OK(climg_components(mask, &found, 1, &count, NULL));
    CHECK_INT(count, 1);
    check_component(found, (uint64_t)WIDTH * 74, (climg_rect){ 0, 1, WIDTH, 74 }, 5999.5, 37.5);
}

/* The benchmark's masks cross every seam between tiles, and take the same launches as any other. */
static void hard_masks_match_the_reference(climg_context *context)
{
    const operation *op = catalog_find("label");
    const int sizes[][2] = { { 531, 135 }, { 8300, 5 } };
    for (const bench_row *row = op->rows; row->op; row++)
        for (int i = 0; i < 4; i++) {
            trial t = op_trial(op, op->cases, sizes[i / 2][0], sizes[i / 2][1], 1);
            t.args.connectivity = i % 2 ? 4 : 8;
            t.src[0] = picture_new(t.src[0].desc);
            for (int y = 0; y < t.dst.desc.height; y++)
                for (int x = 0; x < t.dst.desc.width; x++)
                    *picture_at(&t.src[0], 0, x, y) = row->paint(&t, 0, (place){ 0, x, y });
            climg_image *mask = new_stored(context, t.src[0].desc), *labels = labels_for(mask);
            picture_upload(&t.src[0], mask);
            const uint64_t before = test_counters(context).launches;
            CHECK_OK(op_call(op, &t.args, &mask, labels));
            CHECK_INT(test_counters(context).launches - before, 6);
            t.dst = op_whole(op, &t);
            check_pixels(__FILE__, __LINE__, labels, 0, t.dst.samples, picture_size(&t.dst));
            trial_free(&t);
        }
}

/* Such a part starts in the middle of a word and of a strip. */
static void parts_of_virtual_results(climg_context *context)
{
    rng random = rng_named("parts");
    climg_image *noise =
        new_noise(context, (climg_desc){ 150, 21, CLIMG_GRAY, CLIMG_U8, 2 }, &random);
    climg_image *edges = stored_like(noise), *labels = labels_for(noise);
    climg_image *unstored[] = { virtual_like(edges), virtual_like(labels) };
    CHECK_OK(climg_canny(noise, edges, 200, 700, NULL));
    CHECK_OK(climg_canny(noise, unstored[0], 200, 700, NULL));
    CHECK_OK(climg_label(edges, labels, NULL));
    CHECK_OK(climg_label(edges, unstored[1], NULL));
    for (int i = 0; i < 2; i++)
        CHECK_SAME_IMAGES(new_roi(new_items(unstored[i], 1, 1), 29, 3, 103, 16),
                          new_roi(new_items(i ? labels : edges, 1, 1), 29, 3, 103, 16));
}

/* A step of 10 levels has a gradient of 40. A speck at one end makes that 42. */
static void one_strong_pixel_keeps_a_whole_edge(climg_context *context)
{
    enum { WIDTH = 1100, HEIGHT = 4 };
    picture cliff = picture_new(desc_of(WIDTH, HEIGHT, CLIMG_GRAY, CLIMG_U8));
    for (int x = 0; x < WIDTH; x++)
        *picture_at(&cliff, 0, x, 2) = *picture_at(&cliff, 0, x, 3) = 10;
    *picture_at(&cliff, 0, WIDTH - 1, 1) = 1;
    climg_image *src = new_stored(context, cliff.desc), *edges = stored_like(src);
    picture_upload(&cliff, src);
    picture_free(&cliff);

    const climg_image *far_end = new_roi(edges, 0, 0, 1, HEIGHT);
    CHECK_OK(climg_canny(src, edges, 39, 41, NULL));
    CHECK_PIXELS(far_end, 0, 255, 0, 0);
    CHECK_OK(climg_canny(src, edges, 41, 39.9, NULL));
    CHECK_PIXELS(far_end, 0, 255, 0, 0);
    CHECK_OK(climg_canny(src, edges, 40, 41, NULL));
    CHECK_PIXELS(far_end, 0);
    CHECK_OK(climg_canny(src, edges, 39, INFINITY, NULL));
    CHECK_PIXELS(edges, 0);
}

static void bad_arguments_are_refused(climg_context *context)
{
    climg_image *mask = small_mask(context), *labels = labels_for(mask), *edges = stored_like(mask);
    climg_image *color = new_stored(context, desc_of(6, 3, CLIMG_RGB, CLIMG_U8));
    CHECK_REFUSED(labels,
                  climg_label(mask, labels, CLIMG_WITH(climg_label_params, .connectivity = 6)),
                  "connectivity is 6");
    CHECK_REFUSED_AS(edges, climg_label(mask, edges, NULL), CLIMG_ERROR_UNSUPPORTED, "gray s32");
    CHECK_REFUSED(edges, climg_canny(mask, edges, -1, 5, NULL), "low is -1");
    CHECK_REFUSED(edges, climg_canny(mask, edges, 1, NAN, NULL), "must be 0 or more");
    CHECK_REFUSED_AS(color, climg_canny(color, color, 1, 2, NULL), CLIMG_ERROR_UNSUPPORTED, "gray");

    climg_component found;
    size_t count = 77;
    const climg_image *vast =
        new_constant(context, desc_of(1 << 15, (1 << 15) + 1, CLIMG_GRAY, CLIMG_U8), climg_all(1));
    CHECK_ERROR(climg_components(vast, &found, 1, &count, NULL), CLIMG_ERROR_LIMIT, "in parts");
    CHECK_ERROR(climg_components(color, &found, 1, &count, NULL), CLIMG_ERROR_UNSUPPORTED, "mask");
    CHECK_ERROR(climg_components(labels, &found, 1, &count, NULL), CLIMG_ERROR_UNSUPPORTED, "mask");
    CHECK_ERROR(climg_components(NULL, &found, 1, &count, NULL), CLIMG_ERROR_ARGUMENT, "src");
    CHECK_ERROR(climg_components(mask, NULL, 1, &count, NULL), CLIMG_ERROR_ARGUMENT,
                "components is");
    CHECK_ERROR(climg_components(mask, &found, 1, NULL, NULL), CLIMG_ERROR_ARGUMENT, "counts");
    CHECK_ERROR(climg_components(mask, &found, SIZE_MAX, &count, NULL), CLIMG_ERROR_ARGUMENT,
                "capacity");
    CHECK_INT(count, 77);
}

int main(void)
{
    RUN_ON_BOTH(labels_follow_first_pixels);
    RUN_ON_BOTH(the_count_is_true_past_the_capacity);
    RUN_ON_BOTH(sums_pass_32_bits);
    RUN_ON_BOTH(hard_masks_match_the_reference);
    RUN_ON_BOTH(parts_of_virtual_results);
    RUN_ON_BOTH(one_strong_pixel_keeps_a_whole_edge);
    RUN_ON_ONE(bad_arguments_are_refused);
    return fixture_finish();
}

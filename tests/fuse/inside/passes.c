/* Stages that carry on in their input's memory. */
#include "ops/forest.h"
#include "support/fixture.h"

/* Here this pass puts the sum of an item's second to fourth numbers in its first, and turns each of
   those into the sum of the ones before it. */
static const stage stage_running_sums = FOREST_PASS("running sums", "ops/regions/totals.cl");

#define GIVEN 0, 1, 2, 3, 5, 7, 8, 9
#define ONCE 6, 0, 1, 3, 5, 7, 8, 9
#define TWICE 4, 0, 0, 1, 5, 7, 8, 9

static climg_status running_sums(const climg_image *src, climg_image *dst)
{
    BEGIN_CALL();
    const forest_params params = { .height = 3 };
    return fuse_apply(dst, &(node_spec){ .stage = &stage_running_sums,
                                         .inputs = { src },
                                         WITH_PARAMS(params),
                                         .shape = { 1, 1, 1, 1 },
                                         .walk_width = 1,
                                         .walk_height = 1 });
}

static climg_image *given(climg_context *context)
{
    return IMAGE_OF(context, 4, 2, CLIMG_GRAY, CLIMG_S32, GIVEN);
}

static climg_image *passed(const climg_image *src)
{
    climg_image *result = virtual_like(src);
    CHECK_OK(running_sums(src, result));
    return result;
}

static void stored_images_are_left_alone(climg_context *context)
{
    climg_image *src = given(context), *dst = stored_like(src);
    CHECK_OK(running_sums(src, dst));
    CHECK_PIXELS(src, GIVEN);
    CHECK_PIXELS(dst, ONCE);
    CHECK_OK(running_sums(dst, dst));
    CHECK_PIXELS(dst, TWICE);
}

static void passes_share_one_buffer(climg_context *context)
{
    climg_image *once = passed(given(context)), *dst = stored_like(once);
    CHECK_OK(climg_copy(once, dst));
    const climg_counters before = test_counters(context);
    CHECK_OK(running_sums(passed(once), dst));
    const climg_counters after = test_counters(context);
    CHECK_INT(after.launches - before.launches, 1 + 3 + 1);
    CHECK_INT(after.allocations, before.allocations);
    CHECK_PIXELS(dst, 1, 0, 0, 0, 5, 7, 8, 9);
    CHECK_PIXELS(once, ONCE);
}

static void an_input_that_is_read_twice_is_copied(climg_context *context)
{
    climg_image *once = passed(given(context)), *twice = passed(once), *dst = stored_like(once);
    CHECK_OK(climg_sub(twice, once, dst, 0));
    CHECK_PIXELS(dst, -2, 0, -1, -2, 0, 0, 0, 0);
    CHECK_OK(climg_sub(once, twice, dst, 0));
    CHECK_PIXELS(dst, 2, 0, 1, 2, 0, 0, 0, 0);
    CHECK_OK(climg_add(twice, passed(once), dst, 1));
    CHECK_PIXELS(dst, TWICE);
}

static void batches_and_their_parts(climg_context *context)
{
    const climg_desc pair = { 4, 2, CLIMG_GRAY, CLIMG_S32, 2 };
    climg_image *once = passed(new_listed(context, pair, SAMPLE_LIST(ONCE, GIVEN)));
    CHECK_PIXELS(once, TWICE, ONCE);
    CHECK_PIXELS(passed(new_items(once, 1, 1)), TWICE);
}

/* Pieces run one after another, which is an order that no other test gives the groups. */
static void pieces_change_no_label_or_edge(climg_context *context)
{
    rng random = rng_named("pieces");
    climg_image *noise =
        new_noise(context, (climg_desc){ 700, 150, CLIMG_GRAY, CLIMG_U8, 2 }, &random);
    climg_image *mask = stored_like(noise), *labels[2], *edges[2];
    CHECK_OK(climg_threshold(noise, mask, 150, 255));
    const double usual_work = context->limits.launch_work;
    uint64_t launches[2];
    for (int i = 0; i < 2; i++) {
        context->limits.launch_work = i == 0 ? 1 : usual_work;
        launches[i] = test_counters(context).launches;
        labels[i] = new_stored(context, (climg_desc){ 700, 150, CLIMG_GRAY, CLIMG_S32, 2 });
        edges[i] = stored_like(noise);
        CHECK_OK(climg_label(mask, labels[i], NULL));
        CHECK_OK(climg_canny(noise, edges[i], 100, 900, NULL));
        launches[i] = test_counters(context).launches - launches[i];
    }
    CHECK(launches[0] > 2 * launches[1]);
    CHECK_SAME_IMAGES(labels[0], labels[1]);
    CHECK_SAME_IMAGES(edges[0], edges[1]);
}

int main(void)
{
    RUN_ON_ONE(stored_images_are_left_alone);
    RUN_ON_ONE(passes_share_one_buffer);
    RUN_ON_ONE(an_input_that_is_read_twice_is_copied);
    RUN_ON_ONE(batches_and_their_parts);
    RUN_ON_BOTH(pieces_change_no_label_or_edge);
    return fixture_finish();
}

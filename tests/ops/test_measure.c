/* Statistics on the device and under masks: the host's numbers, known answers and refusals. */
#include "support/fixture.h"

#include <math.h>

static climg_image *measured(climg_context *context, const climg_image *src,
                             const climg_image *mask, climg_statistic which, climg_type type)
{
    climg_desc desc = climg_image_desc(src);
    climg_image *result = new_stored(context, (climg_desc){ 1, 1, desc.layout, type, desc.count });
    CHECK_OK(climg_measure(src, mask, result, which));
    return result;
}

/* Integers give the host's result, rounded. */
static void agrees_with_the_host(climg_context *context)
{
    rng random = rng_named("measure");
    for (int turn = 0; turn < 12; turn++) {
        climg_desc desc = { rng_int(&random, 1, 1200), rng_int(&random, 1, 200), CLIMG_GRAY,
                            CLIMG_S32, 2 };
        const climg_image *src = new_noise(context, desc, &random);
        desc.type = CLIMG_U8;
        desc.count = 1 + turn % 2;
        const climg_image *mask = new_noise(context, desc, &random);
        double sums[2], means[2], deviations[2];
        uint64_t counts[2];
        climg_extremum least[2], greatest[2];
        CHECK_OK(climg_sum_masked(src, mask, sums, 2));
        CHECK_OK(climg_mean_deviation_masked(src, mask, means, deviations, 2));
        CHECK_OK(climg_count_nonzero_masked(src, mask, counts, 2));
        CHECK_OK(climg_extrema_masked(src, mask, least, greatest, 2));
#define MEASURED(name, type) measured(context, src, mask, CLIMG_STATISTIC_##name, CLIMG_##type)
        CHECK_PIXELS(MEASURED(SUM, F32), (float)sums[0], (float)sums[1]);
        CHECK_PIXELS(MEASURED(MEAN, S32), rint(means[0]), rint(means[1]));
        CHECK_PIXELS(MEASURED(DEVIATION, S32), rint(deviations[0]), rint(deviations[1]));
        CHECK_PIXELS(MEASURED(NONZERO, S32), (double)counts[0], (double)counts[1]);
        CHECK_PIXELS(MEASURED(LEAST, S32), least[0].value, least[1].value);
        CHECK_PIXELS(MEASURED(GREATEST, S32), greatest[0].value, greatest[1].value);
        fixture_release_images();
    }
}

static void keeps_the_last_bit_of_s32(climg_context *context)
{
    const climg_image *src =
        IMAGE_OF(context, 600, 40, CLIMG_GRAY, CLIMG_S32, INT32_MAX, INT32_MAX - 2);
    const climg_image *mask = IMAGE_OF(context, 600, 40, CLIMG_GRAY, CLIMG_U8, 1);
    double mean = 0, deviation = 0;
    CHECK_OK(climg_mean_deviation_masked(src, mask, &mean, &deviation, 1));
    CHECK(mean == INT32_MAX - 1 && deviation == 1);
    CHECK_PIXELS(MEASURED(MEAN, S32), INT32_MAX - 1);
    CHECK_PIXELS(MEASURED(DEVIATION, S32), 1);
    CHECK_PIXELS(MEASURED(SUM, S32), INT32_MAX);

    uint64_t counts[3];
    CHECK_OK(climg_histogram(src, counts, 3, 3, INT32_MAX - 2.0, INT32_MAX + 1.0));
    CHECK(counts[0] == 12000 && counts[1] == 0 && counts[2] == 12000);

    mask = IMAGE_OF(context, 600, 40, CLIMG_GRAY, CLIMG_U8, 1, 0);
    CHECK_PIXELS(MEASURED(LEAST, S32), INT32_MAX);
}

static void takes_floats_under_a_mask(climg_context *context)
{
    const climg_image *src =
        IMAGE_OF(context, 600, 70, CLIMG_GRAY, CLIMG_F32, 1e6, NAN, 1e6 + 1, -INFINITY);
    const climg_image *mask = IMAGE_OF(context, 600, 70, CLIMG_GRAY, CLIMG_U8, 9, 0);
    CHECK_PIXELS(MEASURED(MEAN, F32), 1e6 + 0.5);
    CHECK_PIXELS(MEASURED(DEVIATION, F32), 0.5);
    mask = IMAGE_OF(context, 600, 70, CLIMG_GRAY, CLIMG_U8, 1, 0, 1, 1);
    CHECK_PIXELS(MEASURED(MEAN, F32), -INFINITY);
    CHECK_PIXELS(MEASURED(DEVIATION, F32), NAN);

    mask = IMAGE_OF(context, 600, 70, CLIMG_GRAY, CLIMG_U8, 0);
    CHECK_PIXELS(MEASURED(SUM, F32), 0);
    CHECK_PIXELS(MEASURED(MEAN, F32), NAN);
    CHECK_PIXELS(MEASURED(LEAST, F32), NAN);
    CHECK_PIXELS(MEASURED(GREATEST, U8), 0);
}

/* Nothing runs until the result is stored: then two kernels for the mean, and one for the rest. */
static void balances_in_one_chain(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 2, 1, CLIMG_RGB, CLIMG_U8, 10, 50, 100, 30, 150, 100);
    climg_image *means = new_virtual(context, desc_of(1, 1, CLIMG_RGB, CLIMG_F32));
    const uint64_t before = test_counters(context).launches;
    CHECK_OK(climg_measure(src, NULL, means, CLIMG_STATISTIC_MEAN));
    CHECK_INT(test_counters(context).launches, before);
    CHECK_OK(climg_div(src, means, src, -7));
    CHECK_INT(test_counters(context).launches, before + 3);
    CHECK_PIXELS(src, 64, 64, 128, 192, 192, 128);
}

static void refuses_bad_arguments(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 4, 4, CLIMG_GRAY, CLIMG_U8, 1);
    climg_image *dst = new_stored(context, desc_of(1, 1, CLIMG_GRAY, CLIMG_F32));
    const climg_image *small = new_roi(src, 0, 0, 3, 4);
    const climg_image *batch = new_stored(context, batch_of(2, climg_image_desc(src)));
    const climg_statistic mean = CLIMG_STATISTIC_MEAN;
    CHECK_REFUSED(dst, climg_measure(src, NULL, dst, (climg_statistic)0), "no climg_statistic");
    CHECK_REFUSED(src, climg_measure(src, NULL, src, mean), "must be 1x1");
    CHECK_REFUSED(dst, climg_measure(src, small, dst, mean), "the same size");
    CHECK_REFUSED(dst, climg_measure(src, dst, dst, mean), "must be gray u8");
    CHECK_REFUSED(dst, climg_measure(src, batch, dst, mean), "mask has 2 items");

    const double edges[] = { 0, 1, 1, NAN };
#define BINS(...) CLIMG_WITH(climg_histogram_params, __VA_ARGS__)
    CHECK_REFUSED(dst, climg_measure_histogram(src, NULL, dst, NULL), "params is NULL");
    CHECK_REFUSED(dst, climg_measure_histogram(src, NULL, dst, BINS(.bins = 2, .high = 9)),
                  "must be 2x1");
    CHECK_REFUSED(dst, climg_measure_histogram(src, NULL, dst, BINS(.bins = 2, .edges = edges)),
                  "edges[1] is 1 and edges[2] is 1");
    CHECK_REFUSED(dst, climg_measure_histogram(src, NULL, dst, BINS(.bins = 1, .edges = edges + 2)),
                  "must be above");
    CHECK_REFUSED(
        dst, climg_measure_histogram(src, NULL, dst, BINS(.bins = 1, .high = 9, .edges = edges)),
        "left at 0");
    double sum = 7;
    CHECK_ERROR(climg_sum_masked(src, small, &sum, 1), CLIMG_ERROR_ARGUMENT,
                "climg_sum_masked: mask");
    CHECK(sum == 7);
}

int main(void)
{
    RUN_ON_BOTH(balances_in_one_chain);
    RUN_ON_ONE(refuses_bad_arguments);
    if (!test_is_long())
        return fixture_finish();
    RUN_ON_BOTH(agrees_with_the_host);
    RUN_ON_BOTH(keeps_the_last_bit_of_s32);
    RUN_ON_BOTH(takes_floats_under_a_mask);
    return fixture_finish();
}

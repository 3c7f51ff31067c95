/* Each kind of walker gives the same bits in smaller groups, and in pieces. */
#include "runtime/mock/mock.h"
#include "support/fixture.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 602, HEIGHT = 150, ITEMS = 2 };

/* Pixels or statistics. */
typedef union result {
    double numbers[WIDTH * HEIGHT * ITEMS];
    uint64_t counts[256 * ITEMS];
    climg_extremum ends[2 * ITEMS];
} result;

typedef struct operation {
    const char *name;
    climg_status (*run)(const climg_image *src, result *out);
    climg_type type;
    bool is_long_only;
} operation;

static climg_image *virtual_of_size(const climg_image *src, int width, int height)
{
    climg_desc desc = climg_image_desc(src);
    desc.width = width;
    desc.height = height;
    return new_virtual(climg_image_context(src), desc);
}

/* What no launch writes must not keep the right pixels of an earlier run. */
static climg_status fetch(climg_status recorded, const climg_image *image, result *out)
{
    CHECK_OK(recorded);
    climg_image *stored = stored_like(image);
    CHECK_OK(climg_upload(stored, out, 0, sizeof *out));
    const climg_status status = climg_copy(image, stored);
    return status == CLIMG_OK ? climg_download(stored, out, 0, sizeof *out) : status;
}

#define DEFINE_GATHER(name, width, height, call)                                                   \
    static climg_status name(const climg_image *src, result *out)                                  \
    {                                                                                              \
        climg_image *dst = virtual_of_size(src, width, height);                                    \
        return fetch(call, dst, out);                                                              \
    }

DEFINE_GATHER(invert, WIDTH, HEIGHT, climg_invert(src, dst))
DEFINE_GATHER(transpose, HEIGHT, WIDTH, climg_transpose(src, dst))
DEFINE_GATHER(rotate, WIDTH, HEIGHT, climg_rotate(src, dst, 20, NULL))
DEFINE_GATHER(box, WIDTH, HEIGHT, climg_box(src, dst, 15, 15, NULL))
DEFINE_GATHER(erode, WIDTH, HEIGHT, climg_erode(src, dst, 9, 5, NULL))
DEFINE_GATHER(median, WIDTH, HEIGHT, climg_median(src, dst, 3, NULL))
DEFINE_GATHER(shrink, 400, 100,
              climg_resize(src, dst, CLIMG_WITH(climg_resize_params, .filter = CLIMG_FILTER_AREA)))

static climg_status sum(const climg_image *src, result *out)
{
    return climg_sum(src, out->numbers, ITEMS);
}

static climg_status extrema(const climg_image *src, result *out)
{
    return climg_extrema(src, out->ends, out->ends + ITEMS, ITEMS);
}

static climg_status histogram(const climg_image *src, result *out)
{
    return climg_histogram(src, out->counts, COUNT_OF(out->counts), 256, 0, 256);
}

static climg_status row_sums(const climg_image *src, result *out)
{
    return climg_row_sums(src, out->numbers, COUNT_OF(out->numbers));
}

static climg_status column_sums(const climg_image *src, result *out)
{
    return climg_column_sums(src, out->numbers, COUNT_OF(out->numbers));
}

static const operation operations[] = {
    { "transpose", transpose, CLIMG_U8, false },
    { "rotate", rotate, CLIMG_U8, false },
    { "box", box, CLIMG_U8, false },
    { "float sum", sum, CLIMG_F32, false },
    { "extrema", extrema, CLIMG_U8, false },
    { "row sums", row_sums, CLIMG_F32, false },
    { "column sums", column_sums, CLIMG_F32, false },
    { "histogram", histogram, CLIMG_U8, true },
    { "invert", invert, CLIMG_U8, true },
    { "erode", erode, CLIMG_U8, true },
    { "median", median, CLIMG_U8, true },
    { "shrink", shrink, CLIMG_U8, true },
};

/* A launch_work of 0 leaves the device's own. Returns the launches. */
static uint64_t run_with(const operation *self, size_t group_limit, double launch_work, result *out)
{
    mock = (mock_driver){ .kernel_group_limit = group_limit };
    climg_context *context = mock_context(CLIMG_SKELETON_GPU);
    if (launch_work > 0)
        context->limits.launch_work = launch_work;
    rng random = rng_named("same bits");
    const climg_desc desc = batch_of(ITEMS, desc_of(WIDTH, HEIGHT, CLIMG_GRAY, self->type));
    memset(out, 0, sizeof *out);
    CHECK_OK(self->run(new_noise(context, desc, &random), out));
    const uint64_t launches = test_counters(context).launches;
    fixture_release_images();
    climg_context_release(context);
    return launches;
}

static void check_operation(const operation *self)
{
    static result expected, actual;
    CHECK_INT(run_with(self, 0, 0, &expected), 1);
    const size_t smallest = self->run == row_sums ? 32 : 64;
    for (size_t limit = test_is_exhaustive() ? 128 : 64; limit >= smallest; limit /= 2) {
        CHECK_INT(run_with(self, limit, 0, &actual), 1);
        CHECK_BYTES(&actual, &expected, sizeof actual);
    }
    /* From pieces of one group, through parts of a row of groups and whole rows, to items. */
    int cut_runs = 0;
    for (int work = 1 << 10; run_with(self, 0, work, &actual) > 1; work *= 8, cut_runs++)
        CHECK_BYTES(&actual, &expected, sizeof actual);
    CHECK(cut_runs >= 3);
}

static void a_limit_too_small_for_the_fixed_order_is_named(void)
{
    static result unused;
    mock = (mock_driver){ .kernel_group_limit = 16 };
    climg_context *context = mock_context(CLIMG_SKELETON_GPU);
    climg_image *src = new_stored(context, desc_of(WIDTH, HEIGHT, CLIMG_GRAY, CLIMG_F32));
    CHECK_ERROR(column_sums(src, &unused), CLIMG_ERROR_LIMIT, "needs groups of 32 work-items");
    fixture_release_images();
    climg_context_release(context);
}

int main(void)
{
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        if ((!operations[i].is_long_only || test_is_long()) && test_begin(operations[i].name))
            check_operation(&operations[i]);
    RUN(a_limit_too_small_for_the_fixed_order_is_named);
    return 0;
}

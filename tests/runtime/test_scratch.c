#include "base/error.h"
#include "catalog/reference/random.h"
#include "runtime/scratch.h"
#include "support/check.h"

enum { MEGABYTE = 1 << 20 };

static climg_context *context;

static cl_mem take(size_t bytes)
{
    cl_mem buffer = NULL;
    size_t size = 0;
    CHECK_OK(scratch_take(context, bytes, &buffer));
    CHECK_INT(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL), CL_SUCCESS);
    CHECK(size >= bytes);
    return buffer;
}

static void the_smallest_buffer_that_fits_is_taken(void)
{
    cl_mem large = take(MEGABYTE), small = take(100);
    scratch_return(context, small);
    scratch_return(context, large);
    CHECK(take(200) == small);
    CHECK(take(200) == large);
    scratch_return(context, small);

    scratch_trim(context);
    CHECK_INT(context->counters.scratch_bytes, MEGABYTE);
    scratch_return(context, large);
    scratch_trim(context);
    CHECK_INT(context->counters.scratch_bytes, 0);
}

static void changing_sizes_stop_allocating(void)
{
    rng random = rng_named("scratch");
    uint64_t warm_allocations = 0;
    for (int round = 0; round < 10000; round++) {
        BEGIN_CALL();
        cl_mem buffers[3];
        for (int i = 0; i < 3; i++)
            buffers[i] = take((size_t)rng_int(&random, 1, 4 * MEGABYTE));
        CHECK(buffers[0] != buffers[1] && buffers[1] != buffers[2] && buffers[0] != buffers[2]);
        for (int i = 0; i < 3; i++)
            scratch_return(context, buffers[i]);
        CHECK(context->counters.scratch_bytes <= (uint64_t)3 * 4 * MEGABYTE);
        if (round == 5000)
            warm_allocations = context->counters.allocations;
    }
    CHECK_INT(context->counters.allocations, warm_allocations);
}

/* As a histogram, a table and a copy of the image do. */
static void a_repeated_call_allocates_nothing(void)
{
    scratch_trim(context);
    uint64_t allocations = 0;
    for (int round = 0; round < 2; round++) {
        BEGIN_CALL();
        allocations = context->counters.allocations;
        cl_mem first = take(100), second = take(100);
        scratch_return(context, first);
        scratch_return(context, take(MEGABYTE));
        scratch_return(context, second);
    }
    CHECK_INT(context->counters.allocations, allocations);
}

static void the_pool_keeps_only_a_share_of_the_device(void)
{
    scratch_trim(context);
    context->info.memory_bytes = (uint64_t)8 * MEGABYTE;
    cl_mem small = take(MEGABYTE), large = take((size_t)3 * MEGABYTE);
    scratch_return(context, large);
    scratch_return(context, small);
    CHECK_INT(context->counters.scratch_bytes, MEGABYTE);
}

static void rounding_never_passes_the_allocation_limit(void)
{
    context->limits.allocation_bytes = (uint64_t)5 * MEGABYTE + 1;
    scratch_return(context, take((size_t)5 * MEGABYTE + 1));
    cl_mem buffer = NULL;
    CHECK_ERROR(scratch_take(context, (size_t)5 * MEGABYTE + 2, &buffer), CLIMG_ERROR_LIMIT,
                "limit of 5242881");
}

int main(void)
{
    context = test_context(CLIMG_SKELETON_DEFAULT);
    RUN(the_smallest_buffer_that_fits_is_taken);
    RUN(changing_sizes_stop_allocating);
    RUN(a_repeated_call_allocates_nothing);
    RUN(the_pool_keeps_only_a_share_of_the_device);
    RUN(rounding_never_passes_the_allocation_limit);
    climg_context_release(context);
    return 0;
}

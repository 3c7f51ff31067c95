/* Sums over whole images: of the samples, and of those that are not zero. */
#include "ops/reduce.h"
#include "ops/rescale.h"

#include <climg/statistics.h>

static const stage stage_sum = TILE_REDUCTION("sum", "ops/statistics/sum.cl", TOTALS_ON_CPU);
static const stage stage_count =
    TILE_REDUCTION("count non-zero", "ops/statistics/count_nonzero.cl", TOTALS_ON_CPU);

static climg_status sum_images(const climg_image *src, double *sums, size_t *count)
{
    cell_grid grid;
    TRY(reduce_tiles(src, &stage_sum, true, sum_bytes(src->desc.type), &grid));
    for (int i = 0; i < grid.items * grid.channels; i++)
        sums[i] = type_of(src->desc.type)->is_float ? real_total(&grid, i, 0)
                                                    : (double)(int64_t)whole_total(&grid, i, 0);
    *count = (size_t)grid.items * (size_t)grid.channels;
    grid_release(&grid);
    return CLIMG_OK;
}

climg_status climg_sum(const climg_image *src, double *sums, size_t length)
{
    BEGIN_CALL();
    TRY(require_room(src, "sums", sums, length, 1));
    return sum_without_overflow(sum_images, src, 1, sums);
}

climg_status climg_count_nonzero(const climg_image *src, uint64_t *counts, size_t length)
{
    BEGIN_CALL();
    TRY(require_room(src, "counts", counts, length, 1));
    cell_grid grid;
    TRY(reduce_tiles(src, &stage_count, false, sizeof(cl_uint), &grid));
    for (int i = 0; i < grid.items * grid.channels; i++)
        counts[i] = whole_total(&grid, i, 0);
    grid_release(&grid);
    return CLIMG_OK;
}

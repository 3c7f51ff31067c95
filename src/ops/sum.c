/* Sums over whole images: of the samples, and of those that are not zero. */
#include "ops/reduce.h"
#include "ops/rescale.h"

#include <climg/statistics.h>

static size_t count_bytes(climg_type type)
{
    (void)type;
    return sizeof(cl_uint);
}

const reduction reduction_sum = { TILE_REDUCTION("sum", "ops/statistics/sum.cl", TOTALS_ON_CPU),
                                  sum_bytes, .adds = true };
const reduction reduction_nonzero = {
    TILE_REDUCTION("count non-zero", "ops/statistics/count_nonzero.cl", TOTALS_ON_CPU),
    .cell_bytes = count_bytes
};

static climg_status sum_images(const climg_image *src, double *sums, size_t *count)
{
    cell_grid grid;
    TRY(reduce_tiles(src, NULL, &reduction_sum, &grid));
    for (int i = 0; i < grid.items * grid.channels; i++)
        sums[i] = type_of(src->desc.type)->is_float ? real_total(&grid, i, 0)
                                                    : (double)(int64_t)whole_total(&grid, i, 0);
    *count = (size_t)grid.items * (size_t)grid.channels;
    grid_release(&grid);
    return CLIMG_OK;
}

static climg_status sum(const climg_image *src, const climg_image *mask, double *sums,
                        size_t length)
{
    TRY(require_room(src, mask, "sums", sums, length, 1));
    return sum_without_overflow(sum_images, src, mask, 1, sums);
}

climg_status climg_sum(const climg_image *src, double *sums, size_t length)
{
    BEGIN_CALL();
    return sum(src, NULL, sums, length);
}

climg_status climg_sum_masked(const climg_image *src, const climg_image *mask, double *sums,
                              size_t length)
{
    BEGIN_CALL();
    return sum(src, mask, sums, length);
}

static climg_status count_nonzero(const climg_image *src, const climg_image *mask, uint64_t *counts,
                                  size_t length)
{
    TRY(require_room(src, mask, "counts", counts, length, 1));
    cell_grid grid;
    TRY(reduce_tiles(src, mask, &reduction_nonzero, &grid));
    for (int i = 0; i < grid.items * grid.channels; i++)
        counts[i] = whole_total(&grid, i, 0);
    grid_release(&grid);
    return CLIMG_OK;
}

climg_status climg_count_nonzero(const climg_image *src, uint64_t *counts, size_t length)
{
    BEGIN_CALL();
    return count_nonzero(src, NULL, counts, length);
}

climg_status climg_count_nonzero_masked(const climg_image *src, const climg_image *mask,
                                        uint64_t *counts, size_t length)
{
    BEGIN_CALL();
    return count_nonzero(src, mask, counts, length);
}

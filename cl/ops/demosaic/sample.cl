#include "lib/border.cl"
#include "ops/demosaic/pixel.cl"

INLINE void sample(const frame *f, int x, int y, sample_t *out)
{
    sample_t around[3][3];
    UNROLLED (j, 3)
        UNROLLED (i, 3)
            A(at)(f, border_index(x - 1 + i, SOURCE_WIDTH, BORDER_REFLECT),
                  border_index(y - 1 + j, SOURCE_HEIGHT, BORDER_REFLECT), &around[j][i]);
    demosaic_pixel(around[0], around[1], around[2], is_green_at(f, x, y),
                   row_holds_first_channel(f, y), out);
}

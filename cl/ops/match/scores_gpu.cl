/* Divides the products, which are the second input, by the norms of their windows and of the
   template, whose moments are the third.

   A group is one row of work-items, and moves down. Each keeps, for its own places, what a window's
   sums gain by a step to the right, and a share of the sums of the group's first window. A scan
   over the group then gives every window's, at a cost that does not depend on the template's size.
 */
#include "ops/match/sums.cl"
#include "skeletons/gpu/group.cl"

#define BLOCK (GROUP_WIDTH < 8 ? GROUP_WIDTH : 8)
#define BLOCKS (GROUP_WIDTH / BLOCK)

/* Odd lengths spread the blocks over the banks. */
typedef struct {
    sum_t gains[SUMS][BLOCKS][BLOCK + 1], shares[SUMS][BLOCKS][BLOCK + 1];
    sum_t of_blocks[SUMS][BLOCKS][2]; /* for work-items up to the block's end, and those after */
} scan_memory;
#define SHARED_T scan_memory

typedef struct {
    sum_t steps[SPAN][SUMS], share[SUMS];
} running_sums;

INLINE void add_sample(sum_t *sums, int c, int gained, int lost)
{
    sums[c] += (sum_t)(gained - lost);
    sums[SQUARES] += product_of(gained - lost, gained + lost);
}

INLINE void take_row(const frame *f, int x, int y, bool leaves, running_sums *own)
{
    a_t left[SPAN * SOURCE_CHANNELS], right[SPAN * SOURCE_CHANNELS];
    y = clamp(y, 0, SOURCE_HEIGHT - 1);
    A(span)(f, for_row(x, y), y, SPAN, left);
    A(span)(f, for_row(x + PARAMS->width, y), y, SPAN, right);
    UNROLLED (i, SPAN)
        EACH_SOURCE_CHANNEL (c) {
            const int a = left[i * SOURCE_CHANNELS + c], b = right[i * SOURCE_CHANNELS + c];
            add_sample(own->steps[i], c, leaves ? a : b, leaves ? b : a);
        }
    const int start = x - (int)LOCAL_INDEX * SPAN;
    ROLLED_FOR (int k = LOCAL_INDEX; k < PARAMS->width; k += GROUP_WIDTH) {
        a_t pixel[SOURCE_CHANNELS];
        A(at)(f, clamp(start + k, 0, SOURCE_WIDTH - 1), y, pixel);
        EACH_SOURCE_CHANNEL (c)
            add_sample(own->share, c, leaves ? 0 : pixel[c], leaves ? pixel[c] : 0);
    }
}

/* Leaves in `gains` the sum of those before each, within its block. */
INLINE void scan_block(local scan_memory *shared, int k, int block)
{
    sum_t gained = 0, shared_out = 0;
    UNROLLED_UP_TO (i, BLOCK, 8) {
        const sum_t gain = shared->gains[k][block][i];
        shared->gains[k][block][i] = gained;
        gained += gain;
        shared_out += shared->shares[k][block][i];
    }
    shared->of_blocks[k][block][0] = shared_out;
    shared->of_blocks[k][block][1] = shared_out + gained;
}

INLINE void sum_first_window(local scan_memory *shared, const running_sums *own, sum_t *sums)
{
    const int block = LOCAL_INDEX / BLOCK, place = LOCAL_INDEX % BLOCK;
    EACH_SUM (k) {
        sum_t gain = 0;
        UNROLLED (i, SPAN)
            gain += own->steps[i][k];
        shared->gains[k][block][place] = gain;
        shared->shares[k][block][place] = own->share[k];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    ROLLED_FOR (int n = LOCAL_INDEX; n < SUMS * BLOCKS; n += GROUP_WIDTH)
        scan_block(shared, n / BLOCKS, n % BLOCKS);
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH_SUM (k)
        sums[k] = shared->gains[k][block][place];
    ROLLED_FOR (int b = 0; b < BLOCKS; b++)
        EACH_SUM (k)
            sums[k] += shared->of_blocks[k][b][b < block];
}

INLINE void walk(const frame *f, local scan_memory *shared, int x, int y)
{
    const float scale = *C(row)(f, 0) * PARAMS->scale;
    running_sums own;
    EACH_SUM (k) {
        own.share[k] = 0;
        UNROLLED (i, SPAN)
            own.steps[i][k] = 0;
    }
    ROLLED_FOR (int row = y; row < y + PARAMS->height - 1; row++)
        take_row(f, x, row, false, &own);
    ROLLED_FOR (int row = y; row < y + ROWS; row++) {
        take_row(f, x, row + PARAMS->height - 1, false, &own);
        sum_t sums[SUMS];
        sum_first_window(shared, &own, sums);
        float out[SPAN];
        B(span)(f, x, clamp(row, 0, GEOMETRY.gather_height - 1), SPAN, out);
        UNROLLED (i, SPAN) {
            out[i] = score(out[i], energy_of(PARAMS, sums), scale);
            EACH_SUM (k)
                sums[k] += own.steps[i][k];
        }
        emit(f, x, row, out);
        take_row(f, x, row, true, &own);
    }
}

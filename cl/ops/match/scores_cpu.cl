/* Divides the products, which are the second input, by the norms of their windows and of the
   template, whose moments are the third.

   A work-item moves down its tile. It keeps the sums of the first window, and what each place's
   gain by a step to the right, so the cost does not depend on the template's size. */
#include "ops/match/sums.cl"
#include "skeletons/cpu/lib.cl"

typedef struct {
    sum_t steps[SUMS][SPAN], first[SUMS];
} running_sums;

/* `sign` is 1 for a row that enters the windows, and -1 for one that leaves them. */
INLINE void take_row(const frame *f, int x, int y, int width, int sign, running_sums *own)
{
    global const a_t *left = A(row)(f, y) + x * SOURCE_CHANNELS;
    global const a_t *right = left + PARAMS->width * SOURCE_CHANNELS;
    PIXELS_FOR (long i = 0; i < width - 1; i++)
        EACH_SOURCE_CHANNEL (c) {
            const int lost = left[i * SOURCE_CHANNELS + c], gained = right[i * SOURCE_CHANNELS + c];
            own->steps[c][i] += (sum_t)(sign * (gained - lost));
            own->steps[SQUARES][i] += product_of(sign * (gained - lost), gained + lost);
        }
    sum_t sums[SUMS] = { 0 };
    FOLDING_FOR (long i = 0; i < PARAMS->width; i++)
        EACH_SOURCE_CHANNEL (c) {
            const int v = left[i * SOURCE_CHANNELS + c];
            sums[c] += (sum_t)v;
            sums[SQUARES] += product_of(v, v);
        }
    EACH_SUM (k)
        own->first[k] += (sum_t)sign * sums[k];
}

INLINE void score_row(const frame *f, int x, int y, int width, const running_sums *own)
{
    sum_t windows[SUMS][SPAN] ALIGNED, sums[SUMS];
    EACH_SUM (k)
        sums[k] = own->first[k];
    SCALAR_FOR (long i = 0; i < width; i++)
        EACH_SUM (k) {
            windows[k][i] = sums[k];
            sums[k] += own->steps[k][i];
        }
    global const float *products = B(row)(f, y) + x;
    const float scale = *C(row)(f, 0) * PARAMS->scale;
    float out[SPAN] ALIGNED;
    VECTOR_FOR (long i = 0; i < width; i++) {
        sum_t window[SUMS];
        EACH_SUM (k)
            window[k] = windows[k][i];
        out[i] = score(products[i], energy_of(PARAMS, window), scale);
    }
    emit(f, x, y, width, out);
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    running_sums own ALIGNED;
    EACH_SUM (k) {
        own.first[k] = 0;
        for (int i = 0; i < width; i++)
            own.steps[k][i] = 0;
    }
    ROLLED_FOR (int row = y + 1 - PARAMS->height; row < y + height; row++) {
        take_row(f, x, row + PARAMS->height - 1, width, 1, &own);
        if (row < y)
            continue;
        B(prefetch)(f, x, min(row + 1, y + height - 1), width);
        score_row(f, x, row, width, &own);
        take_row(f, x, row, width, -1, &own);
    }
}

/* Finds the peaks, as the mask and the seeds of a forest. Rows of pixels and of slopes each go
   round in threes. */
#include "ops/regions/cpu/bits.cl"
#include "ops/regions/forest.cl"
#include "skeletons/cpu/bordered.cl"

#include "ops/canny/gradient.cl"

#define STRIDE A(CHANNELS)
#define PIXEL_ROW ((SPAN + 2 * AT_ONCE + 4) * STRIDE)
#define SLOPE_ROW (SPAN + AT_ONCE + 16)

#if IS_NATIVE_CPU
#define AT_ONCE 16
#define LEVELS_AT(p) WIDENED(UNALIGNED(private, uchar16, p))
#define STORE_FLAGS(p, flags) (UNALIGNED(private, uchar16, p) = CONVERT(uchar16, flags))
#else
#define AT_ONCE 1
#define LEVELS_AT(p) (*(p))
#define STORE_FLAGS(p, flags) (*(p) = (flags))
#endif

/* The rows start a pixel before the first slope. Here and below, the last vector runs on. */
INLINE void find_slopes(const uchar *above, const uchar *own, const uchar *below, int count,
                        slope *out)
{
    slope of_samples[STRIDE > 1 ? SLOPE_ROW * STRIDE : 1] ALIGNED;
    slope *to = STRIDE > 1 ? of_samples : out;
    for (long i = 0; i < count * STRIDE; i += AT_ONCE) {
        const long middle = i + STRIDE, right = i + 2 * STRIDE;
        const slopes falling = LEVELS_AT(below + right) - LEVELS_AT(above + i);
        const slopes rising = LEVELS_AT(above + right) - LEVELS_AT(below + i);
        const slopes across = LEVELS_AT(own + right) - LEVELS_AT(own + i);
        const slopes down = LEVELS_AT(below + middle) - LEVELS_AT(above + middle);
        SLOPES_AT(to + i) =
            slope_of(falling + rising + across + across, falling - rising + down + down);
    }
    if (STRIDE > 1)
        PAIRS_FOR (long i = 0; i < count; i++) {
            slope best = to[i * STRIDE];
            UNROLLED_FOR (int c = 1; c < STRIDE; c++)
                best = steeper(best, to[i * STRIDE + c]);
            out[i] = best;
        }
}

INLINE void find_peaks(const frame *f, const slope *above, const slope *own, const slope *below,
                       int count, uchar *weak, uchar *strong)
{
    const slopes low = ALL(PARAMS->low), high = ALL(PARAMS->high);
    for (long i = 0; i < count; i += AT_ONCE) {
        const slopes peak = peak_of(above + i, own + i, below + i);
        STORE_FLAGS(weak + i, peak > low);
        STORE_FLAGS(strong + i, peak > high);
    }
}

INLINE void walk(const frame *f, int x, int top, int width, int height)
{
    forest self;
    open_forest(f, dst_row(f, 0, 0), &self);
    uchar pixels[3 * PIXEL_ROW] ALIGNED, weak[SPAN] ALIGNED, strong[SPAN] ALIGNED;
    slope kept[3 * SLOPE_ROW] ALIGNED;

    /* Each turn reads a row, finds the slopes of the one before, and the peaks of the one before
       that. */
    ROLLED_FOR (int turn = 0; turn < height + 4; turn++) {
        const int y = top - 4 + turn;
        const int newest = turn % 3, oldest = (turn + 1) % 3, middle = (turn + 2) % 3;
        bordered_line(f, x - 2, y + 2, width + 4, BORDER_REPLICATE, 0, pixels + newest * PIXEL_ROW);
        if (turn < 2)
            continue;

        /* The image has no slope outside. */
        slope *found = kept + newest * SLOPE_ROW;
        if ((uint)(y + 1) < (uint)SOURCE_HEIGHT)
            find_slopes(pixels + oldest * PIXEL_ROW, pixels + middle * PIXEL_ROW,
                        pixels + newest * PIXEL_ROW, width + 2, found);
        else
            VECTOR_FOR (long i = 0; i < width + 2; i++)
                found[i] = 0;
        if (x == 0)
            found[0] = 0;
        if (x + width == SOURCE_WIDTH)
            found[width + 1] = 0;
        if (turn < 4)
            continue;

        find_peaks(f, kept + oldest * SLOPE_ROW, kept + middle * SLOPE_ROW, found, width, weak,
                   strong);
        const int words = (width + 31) / 32;
        pack_line(weak, width, words, self.pixels + y * self.words + x / 32);
        pack_line(strong, width, words, self.seeds + y * self.words + x / 32);
    }
}

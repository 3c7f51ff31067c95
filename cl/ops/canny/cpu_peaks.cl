/* Finds the peaks, as the mask and the seeds of a forest. Rows of pixels and of slopes each go
   round in threes. */
#include "ops/regions/cpu/bits.cl"
#include "ops/regions/forest.cl"
#include "skeletons/cpu/bordered.cl"

#include "ops/canny/gradient.cl"

#define STRIDE A(CHANNELS)
#define PIXEL_ROW ((SPAN + 128) * STRIDE)
#define SLOPE_ROW (SPAN + 64)

INLINE slopes levels_at(const uchar *samples)
{
    return WIDENED(UNALIGNED(private, uchar16, samples));
}

/* The rows start a pixel before the first slope. Here and below, the last vector runs on. */
INLINE void find_slopes(const uchar *above, const uchar *own, const uchar *below, int count,
                        slope *out)
{
    slope of_samples[STRIDE > 1 ? SLOPE_ROW * STRIDE : 1] ALIGNED;
    slope *to = STRIDE > 1 ? of_samples : out;
    for (long i = 0; i < count * STRIDE; i += 16) {
        const long middle = i + STRIDE, right = i + 2 * STRIDE;
        const slopes falling = levels_at(below + right) - levels_at(above + i);
        const slopes rising = levels_at(above + right) - levels_at(below + i);
        const slopes across = levels_at(own + right) - levels_at(own + i);
        const slopes down = levels_at(below + middle) - levels_at(above + middle);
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
    for (long i = 0; i < count; i += 16) {
        const slopes peak = peak_of(above + i, own + i, below + i);
        UNALIGNED(private, uchar16, weak + i) = CONVERT(uchar16, peak > low);
        UNALIGNED(private, uchar16, strong + i) = CONVERT(uchar16, peak > high);
    }
}

INLINE void walk(const frame *f, int x, int top, int width, int height)
{
    forest self;
    open_forest(f, dst_row(f, 0, 0), &self);
    uchar pixels[3 * PIXEL_ROW] ALIGNED = { 0 }, weak[SPAN] ALIGNED = { 0 },
                                strong[SPAN] ALIGNED = { 0 };
    slope kept[3 * SLOPE_ROW] ALIGNED = { 0 };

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

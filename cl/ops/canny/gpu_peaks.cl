/* Finds the peaks, as the mask and the seeds of a forest. A work-item goes down its eight columns
   with three rows of packed pixels and three of slopes. The walk covers whole words and strips. */
#include "ops/canny/gradient.cl"
#include "ops/regions/gpu/bits.cl"
#include "skeletons/gpu/source.cl"

#define SLOPES 10
#define ROW_WORDS SOURCE_WORDS(MAX_SPAN)

/* The rows start a pixel before the first slope, which is that of (x, y). */
INLINE void find_slopes(const frame *f, const uint *above, const uint *own, const uint *below,
                        int x, int y, slope *out)
{
    int smoothed[MAX_SPAN * A(CHANNELS)], change[MAX_SPAN * A(CHANNELS)];
    UNROLLED_UP_TO (i, MAX_SPAN, 16)
        UNROLLED (c, A(CHANNELS)) {
            const int k = i * A(CHANNELS) + c;
            const int high = source_sample(above, k), low = source_sample(below, k);
            smoothed[k] = high + 2 * source_sample(own, k) + low, change[k] = low - high;
            if (i >= 2) {
                const int middle = k - A(CHANNELS), left = middle - A(CHANNELS);
                const slope found = slope_of(smoothed[k] - smoothed[left],
                                             change[left] + 2 * change[middle] + change[k]);
                out[i - 2] = c == 0 ? found : steeper(out[i - 2], found);
            }
        }
    /* The image has no slope outside. */
    const uint width = (uint)y < (uint)SOURCE_HEIGHT ? SOURCE_WIDTH : 0;
    UNROLLED_UP_TO (i, SLOPES, 16)
        out[i] = (uint)(x + i) < width ? out[i] : 0;
}

INLINE void store_peaks(const frame *f, const slope *above, const slope *own, const slope *below,
                        int x, int y)
{
    forest self;
    open_forest(f, dst_row(f, 0, 0), &self);
    uint weak = 0, strong = 0;
    UNROLLED (i, SPAN) {
        const slope peak = peak_of(above + i, own + i, below + i);
        weak |= (peak > PARAMS->low) << i, strong |= (peak > PARAMS->high) << i;
    }
    store_bits(f, self.pixels, x, y, weak);
    store_bits(f, self.seeds, x, y, strong);
}

INLINE void walk(const frame *f, int x, int top)
{
    uint above[ROW_WORDS] = { 0 }, own[ROW_WORDS] = { 0 };
    slope older[SLOPES] = { 0 }, old[SLOPES] = { 0 };
    const int end = min(top + ROWS, GEOMETRY.height);

    /* Each turn reads a row, finds the slopes of the one before, and the peaks of row y. */
    ROLLED_FOR (int y = top - 4; y < end; y++) {
        uint below[MAX_WORDS];
        const int left = for_row(min(x, SOURCE_WIDTH) - 2, y);
        A(words)(f, left, clamp(y + 2, 0, SOURCE_HEIGHT - 1), MAX_SPAN, below);
        fetch_ahead(f, x, y + 4);
        if (y >= top - 2) {
            slope found[SLOPES];
            find_slopes(f, above, own, below, x - 1, y + 1, found);
            if (y >= top)
                store_peaks(f, older, old, found, x, y);
            UNROLLED_UP_TO (i, SLOPES, 16)
                older[i] = old[i], old[i] = found[i];
        }
        UNROLLED_UP_TO (k, ROW_WORDS, 16)
            above[k] = own[k], own[k] = below[k];
    }
}

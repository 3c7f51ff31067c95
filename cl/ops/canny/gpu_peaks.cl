/* Finds the peaks, as the mask and the seeds of a forest. A work-item goes down its eight columns
   with three rows of packed pixels and three of slopes. The walk covers whole words and strips. */
#include "ops/canny/gradient.cl"
#include "ops/regions/gpu/bits.cl"
#include "skeletons/gpu/source.cl"

#define SLOPES 10
#define ROW_WORDS SOURCE_WORDS(MAX_SPAN)

INLINE int level(const uint *words, int pixel, int channel)
{
    return source_sample(words, pixel * A(CHANNELS) + channel);
}

/* The rows start a pixel before the first slope, which is that of (x, y). */
INLINE void find_slopes(const frame *f, const uint *above, const uint *own, const uint *below,
                        int x, int y, slope *out)
{
    UNROLLED (c, A(CHANNELS)) {
        int smoothed[MAX_SPAN], change[MAX_SPAN];
        UNROLLED_UP_TO (i, MAX_SPAN, 16) {
            smoothed[i] = level(above, i, c) + 2 * level(own, i, c) + level(below, i, c);
            change[i] = level(below, i, c) - level(above, i, c);
        }
        UNROLLED_UP_TO (i, SLOPES, 16) {
            const slope found = slope_of(smoothed[i + 2] - smoothed[i],
                                         change[i] + 2 * change[i + 1] + change[i + 2]);
            out[i] = c == 0 ? found : steeper(out[i], found);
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

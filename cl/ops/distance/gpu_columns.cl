/* A work-item takes one band of its columns. */
#include "ops/distance/passes.cl"

INLINE void look_beyond(const frame *f, int x, int band, bool is_below, int *gaps)
{
    uint found[SPAN] = { 0 };
    int empty_bands[SPAN] = { 0 };
    const int step = is_below ? 1 : -1;
    bool is_missing = true;
    ROLLED_FOR (band += step; is_missing && (uint)band < (uint)SOURCE_HEIGHT; band += step) {
        a_t marks[SPAN];
        A(span)(f, x, band, SPAN, marks);
        is_missing = false;
        UNROLLED (i, SPAN) {
            found[i] = found[i] ? found[i] : (uint)marks[i];
            empty_bands[i] += found[i] == 0;
            is_missing |= found[i] == 0;
        }
    }
    UNROLLED (i, SPAN)
        gaps[i] = gap_beyond(found[i], empty_bands[i], is_below);
}

INLINE void walk(const frame *f, int x, int y)
{
    a_t marks[SPAN];
    int above[SPAN], below[SPAN];
    A(span)(f, x, y / BAND_ROWS, SPAN, marks);
    look_beyond(f, x, y / BAND_ROWS, false, above);
    look_beyond(f, x, y / BAND_ROWS, true, below);
    ROLLED_FOR (int r = 0; r < BAND_ROWS; r++) {
        sample_t gaps[SPAN];
        UNROLLED (i, SPAN) {
            const uint ahead = (uint)marks[i] >> r;
            above[i] = ahead & 1 ? 0 : above[i] + 1;
            gaps[i] = min(above[i], ahead ? lowest_bit(ahead) : below[i] + BAND_ROWS - r);
        }
        emit(f, for_row(x, y + r), y + r, gaps);
    }
}

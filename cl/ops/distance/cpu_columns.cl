/* A tile is one band, which is swept down and then up. */
#include "ops/distance/passes.cl"

INLINE void look_beyond(const frame *f, int x, int band, int width, bool is_below, ushort *gaps)
{
    uint found[SPAN] ALIGNED, empty_bands[SPAN] ALIGNED;
    a_t buffer[MAX_LINE] ALIGNED;
    VECTOR_FOR (long i = 0; i < width; i++)
        found[i] = empty_bands[i] = 0;
    const int step = is_below ? 1 : -1;
    uint is_missing = 1;
    ROLLED_FOR (band += step; is_missing && (uint)band < (uint)SOURCE_HEIGHT; band += step) {
        const A(line_t) marks = A(line)(f, x, band, width, buffer);
        is_missing = 0;
        FOLDING_FOR (long i = 0; i < width; i++) {
            const uint further = marks[i], first = found[i] ? found[i] : further;
            found[i] = first;
            empty_bands[i] += first == 0;
            is_missing |= first == 0;
        }
    }
    VECTOR_FOR (long i = 0; i < width; i++)
        gaps[i] = gap_beyond(found[i], empty_bands[i], is_below);
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    ushort above[1 + BAND_ROWS][SPAN] ALIGNED, gaps[SPAN + SLACK] ALIGNED;
    a_t marks[MAX_LINE] ALIGNED;
    A(copy_line)(f, x, y / BAND_ROWS, width, marks);
    look_beyond(f, x, y / BAND_ROWS, width, false, above[0]);
    look_beyond(f, x, y / BAND_ROWS, width, true, gaps);
    ROLLED_FOR (int r = 0; r < height; r++)
        VECTOR_FOR (long i = 0; i < width; i++)
            above[r + 1][i] = marks[i] & 1u << r ? 0 : above[r][i] + 1;
    ROLLED_FOR (int r = height - 1; r >= 0; r--) {
        VECTOR_FOR (long i = 0; i < width; i++) {
            const ushort up = above[r + 1][i], down = gaps[i] + 1;
            gaps[i] = up < down ? up : down;
        }
        emit(f, x, y + r, width, gaps);
    }
}

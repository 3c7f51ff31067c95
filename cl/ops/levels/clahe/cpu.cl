/* The scattered loads have a loop to themselves, so that the arithmetic vectorises. */
#include "ops/levels/clahe/sample.cl"
#include "skeletons/cpu/lib.cl"

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    int across[SPAN] ALIGNED;
    float right[SPAN] ALIGNED;
    VECTOR_FOR (int i = 0; i < width; i++)
        across[i] = COLUMN_CELL(x + i, &right[i]);

    sample_t buffer[SPAN] ALIGNED, out[SPAN + SLACK] ALIGNED;
    four_entries entries[SPAN] ALIGNED;
    for (int row = y; row < y + height; row++) {
        float lower;
        const int down = ROW_CELL(row, &lower);
        const A(line_t) line = A(line)(f, x, row, width, buffer);
        A(prefetch)(f, x, min(row + 2, SOURCE_HEIGHT - 1), width);
        SCALAR_FOR (long i = 0; i < width; i++)
            entries[i] = entries_for(f, across[i], down, line[i]);
        VECTOR_FOR (long i = 0; i < width; i++)
            out[i] = blended(entries[i], right[i], lower);
        emit(f, x, row, width, out);
    }
}

/* A work-item finds its columns' cells once, and loads each row while it blends the one before. */
#include "ops/levels/clahe/sample.cl"
#include "skeletons/gpu/source.cl"

INLINE void walk(const frame *f, int x, int y)
{
    int across[SPAN];
    float right[SPAN];
    UNROLLED (i, SPAN)
        across[i] = COLUMN_CELL(x + i, &right[i]);

    const int end = min(y + ROWS, SOURCE_HEIGHT);
    uint requested[SOURCE_REQUEST(SPAN)];
    request_source(f, x, min(y, end - 1), SPAN, requested);
    ROLLED_FOR (int row = y; row < end; row++) {
        uint words[SOURCE_REQUEST(SPAN)];
        settle_source(f, for_row(x, row), row, SPAN, requested, words);
        request_source(f, x, min(row + 1, end - 1), SPAN, requested);
        float lower;
        const int down = ROW_CELL(row, &lower);
        sample_t out[SPAN];
        UNROLLED (i, SPAN)
            out[i] =
                blended(entries_for(f, across[i], down, source_sample(words, i)), right[i], lower);
        emit(f, x, row, out);
    }
}

/* The lanes of a vector are 16 places, which search the same columns together. The last round takes
   a block of neighbouring pixels, and the others the first pixels of blocks. */
#include "ops/distance/root.cl"

#define PLACES 16
#define LANE_NUMBERS (uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)

/* For places from x on, `apart` from each other: the least cost, or else the column that has it. */
INLINE void search(global const ushort *gaps, uint first, uint last, uint x, uint apart,
                   bool gives_columns, uint *out)
{
    const uint16 places = x + LANE_NUMBERS * apart;
    /* (x - j)^2 - j^2 falls by the same step for each column. */
    uint16 falling = places * (places - 2 * first), least = UINT_MAX, columns = first;
    ROLLED_FOR (uint j = first; j <= last; j++, falling -= 2 * places) {
        const uint gap = gaps[j];
        const uint16 cost = falling + (j * j + gap * gap);
        least = cost < least ? cost : least;
        columns = cost == least ? (uint16)j : columns;
    }
    *(uint16 *)out = gives_columns ? columns : least;
}

INLINE void find_costs(const frame *f, global const ushort *gaps, int x, int width, uint *costs)
{
    /* For each block's first pixel. At the ends, a pixel's own gap bounds the search. */
    int columns[SPAN / PLACES + 8];
    const int blocks = (width + PLACES - 1) / PLACES, last = x + width - 1;
    columns[0] = max(x - gaps[x], 0);
    columns[blocks] = min(last + gaps[last], SOURCE_WIDTH - 1);

    int apart = 1;
    while (apart * PLACES < blocks)
        apart *= PLACES;
    ROLLED_FOR (; apart > 0; apart /= PLACES)
        ROLLED_FOR (int block = 0; block < blocks; block += apart * PLACES) {
            uint found[PLACES] ALIGNED;
            const int end = min(block + apart * PLACES, blocks);
            search(gaps, columns[block], columns[end], x + block * PLACES, apart * PLACES, true,
                   found);
            ROLLED_FOR (int i = 0; block + i * apart < end; i++)
                columns[block + i * apart] = found[i];
        }
    ROLLED_FOR (int block = 0; block < blocks; block++)
        search(gaps, columns[block], columns[block + 1], x + block * PLACES, 1, false,
               costs + block * PLACES);
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    uint costs[SPAN + PLACES] ALIGNED;
    float distances[SPAN + SLACK] ALIGNED;
    ROLLED_FOR (int row = y; row < y + height; row++) {
        find_costs(f, A(row)(f, row), x, width, costs);
        VECTOR_FOR (long i = 0; i < width; i++)
            distances[i] = distance_of(costs[i]);
        emit(f, x, row, width, distances);
    }
}
